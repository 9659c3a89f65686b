@data.0 = private constant [4 x i8] c"a;b\00", align 1
; Function Attrs: nounwind
define i32 @"f::get"(ptr %a.1) #0 {
then.15:  ; preds = %entry
  %v9 = tail call double @sqrt(double -1.500000e+00), !tbaa !3
  br i1 true, label %then.15, label %fault.14
}
