//go:build !purego

package kernel

import "golang.org/x/sys/cpu"

func advance(f *Fluid, rows []Row, marks []Marks) {
	if cpu.X86.HasAVX2 {
		advanceAVX2(f, rows, marks)
	} else {
		advancePortable(f, rows, marks)
	}
}

func apply(rows []Row, marks []Marks) {
	if cpu.X86.HasAVX2 {
		applyAVX2(rows, marks)
	} else {
		applyPortable(rows, marks)
	}
}
