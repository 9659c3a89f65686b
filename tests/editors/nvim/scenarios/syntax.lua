local editor = require('editor')

local function expect_group(line, word, group)
  editor.move_to(line, word)
  editor.expect({ word, vim.fn.synIDattr(vim.fn.synID(line, vim.fn.col('.'), true), 'name') }, { word, group })
end

editor.open(
  'colours.xe',
  [[
fn @plus(point: Point, 数量: array[=f64=]) -> bool { return true; } # note "not text"
### opens
fn hidden() ## while (1..2.5) 面积(3.@plus(x2));
println("a # b \n \q \\", '"', '\'', geo::MAX_SIZE, iffy);
string: i32 = "unclosed
for (i in range) { if(self.range) {} }]]
)
expect_group(1, 'fn', 'xeroKeyword')
expect_group(1, '@plus', 'xeroFunction')
expect_group(1, 'Point', 'xeroType')
expect_group(1, '[=', 'xeroDelimiter')
expect_group(1, '=]', 'xeroDelimiter')
expect_group(1, 'f64', 'xeroType')
expect_group(1, 'true', 'xeroBoolean')
expect_group(1, 'not text', 'xeroComment')
expect_group(3, 'hidden', 'xeroBlockComment')
expect_group(3, 'while', 'xeroRepeat')
expect_group(3, '1', 'xeroNumber')
expect_group(3, '..', 'xeroOperator')
expect_group(3, '2.5', 'xeroFloat')
expect_group(3, '面积', 'xeroFunction')
expect_group(3, '3', 'xeroNumber')
expect_group(3, '2))', '')
expect_group(4, '# b', 'xeroString')
expect_group(4, [[\n]], 'xeroEscape')
expect_group(4, [[\q]], 'xeroBadEscape')
expect_group(4, [['"']], 'xeroCharacter')
expect_group(4, 'geo', 'xeroModule')
expect_group(4, 'MAX_SIZE', 'xeroConstant')
expect_group(4, 'iffy', '')
expect_group(5, 'string', 'xeroName')
expect_group(6, 'for', 'xeroRepeat')
expect_group(6, 'if', 'xeroConditional')
expect_group(6, 'range) {}', '')

editor.type('6Ggcc')
editor.expect(vim.fn.getline(6):sub(1, 5), '# for')

editor.open(
  'expressions.xe',
  [[
n := 0xFF_ff + 0b101 + 1_000 + 1e9 + 2.5e-3 ^ ~x1e9 + "\0 \u{1F600} \u {hole}";
f"{geo::area(7):=^8.2} {{and}} \u{41} {'"'}{'}'} } # text" + elf"{no}" + f"{open" + true
swap!(a, b); c!=(d); largest[=array[=i8=]=](&a); stack[=i16=]::of[=T=](); ptr[=any=](p); option::none;]]
)
for word, group in pairs({
  [':='] = 'xeroOperator',
  ['^'] = 'xeroOperator',
  ['~'] = 'xeroOperator',
  ['_ff'] = 'xeroNumber',
  ['b101'] = 'xeroNumber',
  ['_000'] = 'xeroNumber',
  ['e9'] = 'xeroFloat',
  ['-3'] = 'xeroFloat',
  ['1e9 + "'] = '',
  ['\\0'] = 'xeroEscape',
  ['F600'] = 'xeroEscape',
  ['\\u '] = 'xeroBadEscape',
  ['hole'] = 'xeroString',
}) do
  expect_group(1, word, group)
end
expect_group(2, '{geo', 'xeroHoleBrace')
expect_group(2, 'geo', 'xeroModule')
expect_group(2, 'area', 'xeroFunction')
expect_group(2, '7', 'xeroNumber')
expect_group(2, '=^8', 'xeroSpecifier')
expect_group(2, '{{', 'xeroBrace')
expect_group(2, 'and', 'xeroFormatString')
expect_group(2, '41', 'xeroEscape')
expect_group(2, [["'}]], 'xeroCharacter')
expect_group(2, [[}'}]], 'xeroCharacter')
expect_group(2, '} #', 'xeroBadBrace')
expect_group(2, 'text', 'xeroFormatString')
expect_group(2, 'no', 'xeroString')
expect_group(2, 'true', 'xeroBoolean')
expect_group(3, 'swap', 'xeroMacro')
expect_group(3, 'c!=', '')
expect_group(3, 'largest', 'xeroFunction')
expect_group(3, 'of', 'xeroFunction')
expect_group(3, 'none', 'xeroName')
for _, word in ipairs({ 'array', 'i8', 'stack', 'i16', 'ptr', 'any', 'option' }) do
  expect_group(3, word, 'xeroType')
end

editor.open(
  'contextual.xe',
  [[
use a::b as c; type m = f64; trait t { static fn f(); } extern fn g(); macro h(x) => x is -1;
x = type + trait * macro + static - extern + as * is - 1; for (type in is) {}]]
)
for _, word in ipairs({ 'as', 'type', 'trait', 'static', 'extern', 'macro', 'is' }) do
  expect_group(1, word, word == 'is' and 'xeroConditional' or 'xeroKeyword')
  expect_group(2, word, '')
end
expect_group(2, 'type in', '')

editor.open('listing.txt', 'entry:\n  %v1 = tail call i32 @"f::g; h"(i64 -8) ; why')
vim.bo.filetype = 'xeroir'
expect_group(1, 'entry', 'xeroirLabel')
expect_group(2, '%v1', 'xeroirLocal')
expect_group(2, 'call', 'xeroirInstruction')
expect_group(2, '; h', 'xeroirGlobal')
expect_group(2, 'why', 'xeroirComment')

editor.open('assembly.txt', '"f::g":\n\tmovl\t$8, %eax\n\tjmp\t.LBB0_3')
vim.bo.filetype = 'xeroasm'
expect_group(1, 'g', 'xeroasmSymbol')
expect_group(2, 'movl', 'xeroasmInstruction')
expect_group(2, '%eax', 'xeroasmRegister')
expect_group(3, '.LBB', 'xeroasmLabel')

editor.open('additions.xe', 'test "a" { loop { n: u8 = f(t.0.1)?; x := result::ok(1..2); } }\ntest := loop + result;')
expect_group(1, 'test', 'xeroKeyword')
expect_group(1, 'loop', 'xeroRepeat')
expect_group(1, 'u8', 'xeroType')
expect_group(1, '0.1', 'xeroName')
expect_group(1, '?', 'xeroOperator')
expect_group(1, 'result', 'xeroType')
expect_group(1, '2', 'xeroNumber')
expect_group(2, 'loop', '')
expect_group(2, 'result', '')
