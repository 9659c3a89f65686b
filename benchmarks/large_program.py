"""A program of any size, made of the things that ordinary code is made of, in Xero and line for line in C."""

from string import Template

_SECTION = Template("""\
# A sample with its weight.
struct sample_$n {
    value: f64;
    weight: i32;

    fn weighted() -> f64 {
        return self.value * f64(self.weight);
    }
}

# Adds up the samples that weigh more than `limit`.
fn total_$n(samples: array[=sample_$n=]&, limit: i32) -> f64 {
    sum: f64 = 0.0;
    for (i in 0..samples.len()) {
        if (samples[i].weight > limit && i % 2 == 0) {
            sum += samples[i].weighted();
        } elif (samples[i].weight < 0) {
            break;
        }
    }
    return sum;
}

fn report_$n(count: i32) {
    samples: array[=sample_$n=] = [];
    made: i32 = 0;
    while (made < count) {
        samples.push_back(sample_$n { value = 1.5, weight = made * $n });
        made += 1;
    }
    println("section $n:", total_$n(&samples, 3));
}

""")

_C_SECTION = Template("""\
// A sample with its weight.
typedef struct sample_$n {
    double value;
    int weight;
} sample_$n;
static double weighted_$n(sample_$n *self) {
        return self->value * (double)self->weight;
    }


// Adds up the samples that weigh more than `limit`.
double total_$n(sample_$n *samples, long count, int limit) {
    double sum = 0.0;
    for (long i = 0; i < count; i++) {
        if (samples[i].weight > limit && i % 2 == 0) {
            sum += weighted_$n(&samples[i]);
        } else if (samples[i].weight < 0) {
            break;
        }
    }
    return sum;
}

void report_$n(int count) {
    sample_$n samples[64];
    int made = 0;
    while (made < count) {
        samples[made] = (sample_$n){ .value = 1.5, .weight = made * $n };
        made += 1;
    }
    printf("section $n: %f\\n", total_$n(samples, count, 3));
}

""")


def large_program(lines: int) -> str:
    """At least `lines` lines, with no diagnostics: a test reaches the sections that `main` does not."""
    sections = _sections(_SECTION, lines)
    calls = "".join(f" report_{n}(10);" for n in range(1, sections.count("fn report_")))
    return sections + f'fn main() {{\n    report_0(10);\n}}\ntest "the other sections" {{{calls} }}\n'


def large_c_program(lines: int) -> str:
    """It includes no header, so that clangd reads no more text than we do."""
    body = _sections(_C_SECTION, lines) + "int main(void) {\n    report_0(10);\n}\n"
    return "int printf(const char *, ...); " + body


def _sections(section: Template, lines: int) -> str:
    return "".join(section.substitute(n=n) for n in range(-(-lines // section.template.count("\n"))))
