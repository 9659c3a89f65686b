local editor = require('editor')

local INDENTED = [[
use xero::math
use xero::str
struct Point {
    x: f64;
    fn show() { # }
        println("{", '(', "\"[");
    }
}
trait sized {
    fn area() -> f64;
}
fn name(n: i32) -> string {
    match (n) {
        1 if (n > 0) => {
            n += 1;
        }
        2 =>
            n -= 1;
        else => n = 0;
    }
    return match (n, 1) {
        (0, _) if (n == 0) => {
            half := n / 2;
            f"{half}"
        }
        _ => "many";
    };
}
macro squared(x) =>
    x * x;
macro show(x) {
    println(f"{'"'} ( {{ {x:(<4} \u{41}");
    size := if (x < 0) Point { x = 1.0 }
        elif (x == 0) origin
        else far;
    if (x is 1)
        size = if (x > 1) 1
            else 2;
    else
        show!(
            if (x) 1
                else 2,
            3,
        );
}
fn main() {
    ## { ## rows: array[=array[=i32=]=] = [
        [1, 2],
        [3, 4],
    ];
    total: i32 = 1
        + 2
        + 3;
    println(
        total
            == 6,
        total,
    );
    is_there := origin
        == Point {
            x = 1.0,
        };
    if (total > 1 &&
        total < 9) {
        apply(fn(n: i32) {
            println(n);
        });
    } elif (total == 0) {
        return;
    }
    else
    {
        point: Point = Point {
            x = 1.0,
        };
    }
    for (i in 0..3)
        if (i == 1)
            if (total == 2)
                println(i);
            else
                println(0);
        elif (i == 2)
            # A comment goes with the body.
            break;
    match (total) {
        1 => {
            elsewhere();
        }
        else => {}
    }
}]]

local function expect_reindented(text)
  vim.cmd('%left')
  vim.cmd('silent normal! gg=G')
  for line, expected in ipairs(vim.split(text, '\n')) do
    editor.expect({ line, vim.fn.getline(line) }, { line, expected })
  end
end

editor.open('whole.xe', INDENTED)
expect_reindented(INDENTED)

editor.open('typed.xe', '')
vim.opt_local.formatoptions:remove('r')
editor.type('i' .. INDENTED:gsub('\n *', '\r'):gsub('<', '<lt>') .. '<Esc>')
editor.expect(editor.text(), INDENTED)

-- An edit above changes what is open below it.
editor.type('ggO{<Esc>G==')
editor.expect(vim.fn.getline('$'), '}')
editor.type('ggj==')
editor.expect(vim.fn.getline(2), '    use xero::math')

local COMMENTED = 'fn f() {\n    ##\n  kept {\n         as it is ##\n    g();\n}'
editor.open('comment.xe', COMMENTED)
editor.type('gg=G')
editor.expect(editor.text(), COMMENTED)

local examples = vim.fn.globpath(vim.env.XERO_REPOSITORY, 'examples/**/*.xe', false, true)
assert(#examples > 0)
vim.list_extend(examples, vim.fn.globpath(vim.env.XERO_REPOSITORY, 'tests/library/in_xero/*.xe', false, true))
for number, example in ipairs(examples) do
  local text = table.concat(vim.fn.readfile(example), '\n')
  editor.open(('example%d.xe'):format(number), text)
  expect_reindented(text)
end
