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
syntax match xeroType /\v\.@1<!<%(i8|i16|i32|i64|u8|u16|u32|u64|f32|f64|bool|char|none|string|stringview)>/
syntax match xeroType /\v\.@1<!<%(array|arrayview|range|function|map|option|any|ptr)>/
syntax match xeroType /\v<result\ze::/
syntax match xeroType /\v\.@1<!<\u\k*>/
syntax match xeroType /\v<\K\k*\ze\[\=/
syntax match xeroConstant /\v<\u[A-Z0-9_]+>/
syntax match xeroName /\v<\K\k*\ze\s*:%(:)@!/
syntax match xeroName /\v%(<option%(\[\=[^;{}()]*\=\])?::)@80<=none>/
syntax match xeroModule /\v<%(\u|option>|result>)@!\K\k*\ze::/
syntax match xeroFunction /\v<\K\k*\ze\s*\(/
syntax match xeroFunction /\v<%(ptr>)@!\K\k*\ze\[\=%([^][]|\[%([^][]|\[[^][]*\])*\])*\]\s*\(/
syntax match xeroMacro /\v<\K\k*!\ze\s*\(/

" Each of these words is a name, unless what follows could not follow a name.
syntax match xeroKeyword /\v<%(as|type|trait|macro)\ze\s+%(%(as|is|in|else|elif)>)@!\K/
syntax match xeroKeyword /\v<%(static|extern|native)\ze%(\s+%(static|native))?\s+fn>/
syntax match xeroKeyword /\v<test\ze\s*"/
syntax match xeroRepeat /\v<loop\ze\s*\{/
syntax match xeroConditional /\v<is\ze%(\s+%(%(as|is|in|else|elif)>)@!\k|\s+-\d|\s+\(|\s*['"])/

syntax match xeroOperator /\v[-+*/%=!<>&|^~?]|:\=|\.\.[.=]?/
syntax match xeroDelimiter /\[=\|=\]/
syntax match xeroNumber /\v<%(\d[0-9_]*|0x[0-9A-Fa-f_]+|0b[01_]+)>/
syntax match xeroFloat /\v<\d[0-9_]*%(%(\.\d[0-9_]*)?[eE][-+]?|\.)\d[0-9_]*>/
" In `pair.0.1` there is no float.
syntax match xeroName /\v%(\.\.)@2<!\.@1<=\d+/

syntax match xeroBadEscape /\\./ contained
syntax match xeroEscape /\\[ntr0\\'"]\|\\u{\x\+}/ contained
syntax region xeroString start=/"/ end=/"\|$/ contains=xeroEscape,xeroBadEscape,@Spell
syntax match xeroCharacter /'\%([^'\\]\|\\.\)*'/ contains=xeroEscape,xeroBadEscape

syntax region xeroFormatString start=/\<f"/ end=/"\|$/
      \ contains=xeroEscape,xeroBadEscape,xeroHole,xeroBrace,xeroBadBrace,@Spell
syntax region xeroHole matchgroup=xeroHoleBrace start=/{/ end=/}\|\ze"\|$/ contained
      \ contains=@xeroExpression,xeroSpecifier
syntax match xeroSpecifier /\v:@1<!::@![^}"]*/ contained
syntax match xeroBadBrace /}/ contained
syntax match xeroBrace /{{\|}}/ contained
syntax cluster xeroExpression contains=xeroConditional,xeroBoolean,xeroSelf,xeroType,xeroConstant,xeroName,xeroModule
syntax cluster xeroExpression add=xeroFunction,xeroMacro,xeroOperator,xeroDelimiter,xeroNumber,xeroFloat,xeroCharacter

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
highlight default link xeroMacro Macro
highlight default link xeroOperator Operator
highlight default link xeroDelimiter Delimiter
highlight default link xeroNumber Number
highlight default link xeroFloat Float
highlight default link xeroBadEscape Error
highlight default link xeroEscape SpecialChar
highlight default link xeroString String
highlight default link xeroFormatString String
highlight default link xeroHoleBrace Special
highlight default link xeroSpecifier Special
highlight default link xeroBrace SpecialChar
highlight default link xeroBadBrace Error
highlight default link xeroCharacter Character
highlight default link xeroTodo Todo
highlight default link xeroComment Comment
highlight default link xeroBlockComment Comment

let b:current_syntax = 'xero'
