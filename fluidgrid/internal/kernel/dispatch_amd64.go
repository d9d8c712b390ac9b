//go:build !purego

package kernel

import "golang.org/x/sys/cpu"

// VBMI2 is not used. It tells the processors that run AVX-512 at full clock speed from the early ones that slow down.
var hasAVX512 = cpu.X86.HasAVX512F && cpu.X86.HasAVX512VBMI2

func advance(f *Fluid, rows []Row, marks []Marks) {
	switch {
	case hasAVX512:
		advanceAVX512(f, rows, marks)
	case cpu.X86.HasAVX2:
		advanceAVX2(f, rows, marks)
	default:
		advancePortable(f, rows, marks)
	}
}

func apply(rows []Row, marks []Marks) {
	switch {
	case hasAVX512:
		applyAVX512(rows, marks)
	case cpu.X86.HasAVX2:
		applyAVX2(rows, marks)
	default:
		applyPortable(rows, marks)
	}
}
