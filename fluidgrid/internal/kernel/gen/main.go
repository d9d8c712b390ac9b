// Command gen turns the kernel's lane functions into loops over rows, as
// portable Go, AVX2 and AVX-512. It is a module of its own so that avo stays
// out of games' builds.
//
// Usage: gen KERNEL_DIRECTORY
package main

import (
	"log"
	"os"
	"path/filepath"
)

func main() {
	if len(os.Args) != 2 {
		log.Fatal("usage: gen KERNEL_DIRECTORY")
	}
	if err := generate(os.Args[1]); err != nil {
		log.Fatal(err)
	}
}

func generate(dir string) error {
	source, err := load(dir, "row.go", "ops.go", "face.go", "cell.go")
	if err != nil {
		return err
	}
	passes := []*pass{source.trace("advance"), source.trace("apply")}

	portable, err := emitPortable(passes)
	if err != nil {
		return err
	}
	assembly, stubs, err := emitAssembly(source, passes)
	if err != nil {
		return err
	}
	files := map[string][]byte{"rows_portable.go": portable, "rows_amd64.s": assembly, "rows_amd64.go": stubs}
	for name, text := range files {
		if err := os.WriteFile(filepath.Join(dir, name), text, 0o644); err != nil {
			return err
		}
	}
	return nil
}
