" The LLVM IR that :XeroIR shows. Neovim has no syntax for it.

if exists('b:current_syntax')
  finish
endif

syntax keyword xeroirKeyword define declare attributes target global constant
syntax keyword xeroirType void ptr float double label
syntax keyword xeroirConstant true false null undef poison zeroinitializer
syntax match xeroirType /\<i\d\+\>/
syntax match xeroirNumber /\v-?<%(0x\x+|\d+%(\.\d+%(e[-+]\d+)?)?)>/
syntax match xeroirInstruction /\v%(^  |^  \%.{-} \= )@80<=%(%(must|no)?tail )?\l+>/
syntax region xeroirString start=/c\="/ end=/"/ oneline
syntax match xeroirLocal /\v\%%([-$.[:alnum:]_]+|"[^"]*")/
syntax match xeroirGlobal /\v\@%([-$.[:alnum:]_]+|"[^"]*")/
syntax match xeroirLabel /\v^%([-$.[:alnum:]_]+|"[^"]*"):/
syntax match xeroirMetadata /[!#][.[:alnum:]_]\+/
syntax match xeroirComment /;.*/

highlight default link xeroirKeyword Keyword
highlight default link xeroirInstruction Statement
highlight default link xeroirType Type
highlight default link xeroirConstant Constant
highlight default link xeroirNumber Number
highlight default link xeroirString String
highlight default link xeroirLocal Identifier
highlight default link xeroirGlobal Function
highlight default link xeroirLabel Label
highlight default link xeroirMetadata Comment
highlight default link xeroirComment Comment

let b:current_syntax = 'xeroir'
