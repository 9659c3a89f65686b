local editor = require('editor')

local buffer = editor.open('a.xe', 'struct point { x: i32; }')
local client = editor.client()

-- Neovim pairs no brackets, so what is typed is what is there.
editor.type('o_a: map[=string, array[=point=]=];<CR>_b: i32;<Esc>')
editor.expect(vim.fn.getline(2, 3), { '_a: map[=string, array[=point=]=];', '_b: i32;' })

local function wait_for_menu(word)
  editor.wait_for(word .. ' in the menu', function()
    return vim.iter(vim.fn.complete_info({ 'items' }).items):any(function(item)
      return item.word == word
    end)
  end)
end

local function wait_for_line(text)
  editor.wait_for(text, function()
    return vim.fn.getline('.') == text
  end)
end

vim.o.completeopt = 'menuone,noinsert'
editor.type('o_c: array[=poi<C-x><C-o>')
wait_for_menu('point')
editor.type('<C-y>=];<Esc>')
wait_for_line('_c: array[=point=];')

vim.lsp.completion.enable(true, client.id, buffer, { autotrigger = true })
editor.type('o_e: array[')
editor.type('=')
wait_for_menu('point')
editor.type('poi<C-y>=];<Esc>')
wait_for_line('_e: array[=point=];')

editor.type('o_f: optio<C-x><C-o>')
wait_for_menu('option')
editor.type('<C-y>')
wait_for_line('_f: option[==]')
editor.type('i32<End>;<Esc>')
wait_for_line('_f: option[=i32=];')
editor.wait_for_diagnostics({})
