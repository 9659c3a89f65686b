" Xero. The language server's semantic tokens refine these colours.

if exists('b:current_syntax')
  finish
endif

syntax iskeyword @,48-57,_,@-@,192-255

syntax keyword xeroKeyword use fn struct enum const
syntax keyword xeroConditional if elif else match
syntax keyword xeroRepeat for in while
syntax keyword xeroStatement break continue return
syntax keyword xeroBoolean true false
syntax keyword xeroSelf self

" Type names are not reserved, so they are matches, which a call or a declaration of that name overrides.
syntax match xeroType /\v\.@1<!<%(i32|i64|f32|f64|bool|char|none|string|stringview|array|arrayview|range|function)>/
syntax match xeroType /\v\.@1<!<\u\k*>/
syntax match xeroConstant /\v<\u[A-Z0-9_]+>/
syntax match xeroName /\v<\K\k*\ze\s*:%(:)@!/
syntax match xeroModule /\v<%(\u)@!\K\k*\ze::/
syntax match xeroFunction /\v<\K\k*\ze\s*\(/

syntax match xeroOperator /[-+*/%=!<>&|]\|\.\.=\=/
syntax match xeroDelimiter /\[=\|=\]/
syntax match xeroNumber /\<\d\+\>/
syntax match xeroFloat /\<\d\+\.\d\+\>/

syntax match xeroBadEscape /\\./ contained
syntax match xeroEscape /\\[ntr\\'"]/ contained
syntax region xeroString start=/"/ end=/"\|$/ contains=xeroEscape,xeroBadEscape,@Spell
syntax match xeroCharacter /'\%([^'\\]\|\\.\)*'/ contains=xeroEscape,xeroBadEscape

syntax keyword xeroTodo TODO FIXME XXX contained
syntax match xeroComment /#.*/ contains=xeroTodo,@Spell
syntax region xeroBlockComment start=/##/ end=/##/ contains=xeroTodo,@Spell

" One mark both opens and closes a block comment, so only the start of the file tells which it does.
syntax sync fromstart

highlight default link xeroKeyword Keyword
highlight default link xeroConditional Conditional
highlight default link xeroRepeat Repeat
highlight default link xeroStatement Statement
highlight default link xeroBoolean Boolean
highlight default link xeroSelf Special
highlight default link xeroType Type
highlight default link xeroConstant Constant
highlight default link xeroModule Structure
highlight default link xeroFunction Function
highlight default link xeroOperator Operator
highlight default link xeroDelimiter Delimiter
highlight default link xeroNumber Number
highlight default link xeroFloat Float
highlight default link xeroBadEscape Error
highlight default link xeroEscape SpecialChar
highlight default link xeroString String
highlight default link xeroCharacter Character
highlight default link xeroTodo Todo
highlight default link xeroComment Comment
highlight default link xeroBlockComment Comment

let b:current_syntax = 'xero'
