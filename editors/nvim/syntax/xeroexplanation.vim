" The Markdown that :XeroExplain shows, with its examples coloured as Xero.

if exists('b:current_syntax')
  finish
endif

syntax include @xeroexplanationXero syntax/xero.vim

syntax region xeroexplanationHeading matchgroup=Conceal start=/^#\+ / end=/$/ concealends
syntax region xeroexplanationCode matchgroup=Conceal start=/`/ end=/`/ oneline concealends
syntax region xeroexplanationBlock matchgroup=Conceal start=/^```.*/ end=/^```$/ concealends
syntax region xeroexplanationExample matchgroup=Conceal start=/^```xero.*/ end=/^```$/ concealends keepend
      \ contains=@xeroexplanationXero

highlight default link xeroexplanationHeading Title
highlight default link xeroexplanationCode Special

let b:current_syntax = 'xeroexplanation'
