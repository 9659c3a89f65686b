"""A program of any size, made of the things that ordinary code is made of."""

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


def large_program(lines: int) -> str:
    """At least `lines` lines, with no diagnostics."""
    count = -(-lines // _SECTION.template.count("\n"))
    return "".join(_SECTION.substitute(n=n) for n in range(count)) + "fn main() {\n    report_0(10);\n}\n"
