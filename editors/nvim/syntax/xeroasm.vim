" The assembly that :XeroAsm shows. Neovim's own syntax takes a quoted symbol for a string, and `::` for a label.

if exists('b:current_syntax')
  finish
endif

syntax match xeroasmNumber /\v\$?-?<%(0x\x+|\d+)>/
syntax match xeroasmRegister /%\w\+/
syntax match xeroasmLabel /\.L[.[:alnum:]_]\+/
syntax region xeroasmSymbol start=/"/ skip=/\\./ end=/"/ oneline
syntax match xeroasmSymbol /^[^.[:space:]].*:$/
syntax match xeroasmInstruction /^\s\+\a[.[:alnum:]]*/
syntax match xeroasmDirective /^\s\+\.\w\+/
syntax match xeroasmText /^\s\+\.asci[iz]\s.*/ contains=xeroasmDirective
syntax match xeroasmComment /\%(#\s\|\/\/\).*/

highlight default link xeroasmNumber Number
highlight default link xeroasmRegister Identifier
highlight default link xeroasmLabel Label
highlight default link xeroasmSymbol Function
highlight default link xeroasmInstruction Statement
highlight default link xeroasmDirective PreProc
highlight default link xeroasmText String
highlight default link xeroasmComment Comment

let b:current_syntax = 'xeroasm'
