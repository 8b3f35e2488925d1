import Lake
open Lake DSL

package leanbridge where
  srcDir := "lean"
  leanOptions := #[⟨`autoImplicit, false⟩, ⟨`warningAsError, true⟩]

@[default_target]
lean_lib LeanBridge where
  globs := #[.andSubmodules `LeanBridge]

lean_lib Worker where
  globs := #[.submodules `Worker]

@[default_target]
lean_exe «leanbridge-worker» where
  root := `Worker.Main
  supportInterpreter := true
