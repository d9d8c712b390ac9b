//go:build !amd64 || purego

package kernel

func advance(f *Fluid, rows []Row, marks []Marks) { advancePortable(f, rows, marks) }

func apply(rows []Row, marks []Marks) { applyPortable(rows, marks) }
