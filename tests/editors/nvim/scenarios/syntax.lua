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
