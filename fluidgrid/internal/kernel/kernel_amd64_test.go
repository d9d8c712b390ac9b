//go:build !purego

package kernel

import "golang.org/x/sys/cpu"

func init() {
	if cpu.X86.HasAVX2 {
		generated["AVX2"] = func(f *Fluid, rows []Row, marks []Marks) { advanceAVX2(f, rows, marks); applyAVX2(rows, marks) }
	}
	if hasAVX512 {
		generated["AVX-512"] = func(f *Fluid, rows []Row, marks []Marks) { advanceAVX512(f, rows, marks); applyAVX512(rows, marks) }
	}
}
