-- What a terminal's driver does for a program: echoes keys, lets a line be corrected, and hands it over on Enter.

local M = {}

local CTRL_C, CTRL_D, CTRL_H, CTRL_U, DELETE = '\3', '\4', '\8', '\21', '\127'
local CHARACTER = '[^\128-\191][\128-\191]*'
local CLEAR_TO_LINE_END = '\27[K'
local TAB_ECHO = '    '

--- These are special keys, and the terminal's answers to queries in the program's output.
local function without_escape_sequences(keys)
  keys = keys:gsub('\27[P%]][^\7\27]*\27\\', ''):gsub('\27%][^\7\27]*\7', '')
  return (keys:gsub('\27%[[0-?]*[ -/]*[@-~]', ''):gsub('\27O.', ''))
end

local function echo_of(character)
  return character == '\t' and TAB_ECHO or character
end

---@param terminal { echo: fun(text: string), send: fun(text: string, is_end: boolean), interrupt: fun() }
---@return fun(keys: string) type_keys
function M.new(terminal)
  local line = {}

  local function erase(count)
    for _ = 1, math.min(count, #line) do
      terminal.echo(('\b'):rep(vim.api.nvim_strwidth(echo_of(table.remove(line)))) .. CLEAR_TO_LINE_END)
    end
  end

  local function hand_over(ending)
    local text = table.concat(line) .. ending
    line = {}
    terminal.echo(ending)
    terminal.send(text, text == '')
  end

  local function type_key(key)
    if key == '\r' or key == '\n' then
      hand_over('\n')
    elseif key == CTRL_D then
      hand_over('')
    elseif key == CTRL_C then
      terminal.interrupt()
    elseif key == DELETE or key == CTRL_H then
      erase(1)
    elseif key == CTRL_U then
      erase(#line)
    elseif key == '\t' or key:byte() >= 32 then
      table.insert(line, key)
      terminal.echo(echo_of(key))
    end
  end

  return function(keys)
    for key in without_escape_sequences(keys):gsub('\r\n', '\n'):gmatch(CHARACTER) do
      type_key(key)
    end
  end
end

return M
