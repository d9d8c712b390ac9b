package main

import (
	"fmt"
	"go/types"
	"log"
	"slices"
	"strings"

	"github.com/mmcloughlin/avo/attr"
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/gotypes"
	"github.com/mmcloughlin/avo/operand"
	avopass "github.com/mmcloughlin/avo/pass"
	"github.com/mmcloughlin/avo/printer"
	"github.com/mmcloughlin/avo/reg"
)

const (
	laneBytes = 4
	rowLanes  = 32 // kernel.Width
	mostLanes = 16 // in any vector
)

// instructionSet is what differs between one kind of vector unit and another.
type instructionSet interface {
	name() string
	lanes() int
	// spare is how many registers can hold constants for the whole pass.
	spare() int
	// reloads is how many times a value may be read from memory rather than given a register.
	reloads() int
	// order returns the steps in the order to write them.
	order(p *pass) []*step
	vector() reg.VecVirtual
	move(from, to operand.Op)
	// compare sets the flags from the bits of a Marks field for one vector; mark writes them.
	compare(bits operand.Mem)
	mark(condition operand.Op, bits operand.Mem)
	// compute writes a step that deals in conditions or signs, and returns where its value is.
	compute(s *step) operand.Op
}

// assembler writes passes as vector code.
type assembler struct {
	*build.Context
	source    *source
	constants map[int]operand.Mem
	set       instructionSet

	cells, marks reg.Register // at the current vector
	places       map[*step]operand.Op
}

func emitAssembly(source *source, passes []*pass) (assembly, stubs []byte, err error) {
	a := &assembler{Context: build.NewContext(), source: source, constants: map[int]operand.Mem{}}
	a.ConstraintExpr("!purego")
	for _, a.set = range []instructionSet{avx2{a}, &avx512{a, map[*step]operand.Op{}}} {
		for _, p := range passes {
			if err := a.function(p); err != nil {
				return nil, nil, err
			}
		}
	}
	file, err := a.Result()
	if err != nil {
		return nil, nil, err
	}
	if err := avopass.Compile.Execute(file); err != nil {
		return nil, nil, err
	}
	config := printer.Config{Name: "gen", Pkg: "kernel"}
	if assembly, err = printer.NewGoAsm(config).Print(file); err != nil {
		return nil, nil, err
	}
	stubs, err = printer.NewStubs(config).Print(file)
	return assembly, stubs, err
}

func (a *assembler) function(p *pass) error {
	signature, err := types.Eval(a.source.files, a.source.pkg, 0, "func"+p.signature())
	if err != nil {
		return err
	}
	a.Function(p.name + a.set.name())
	a.Attributes(attr.NOSPLIT)
	a.Pragma("noescape")
	a.Signature(gotypes.NewSignature(a.source.pkg, signature.Type.(*types.Signature)))
	a.places = map[*step]operand.Op{}
	if p.takesFluid {
		a.broadcastFluid(p)
	}
	a.keepConstants(p)
	a.cells, a.marks = a.Load(a.Param("rows").Base(), a.GP64()), a.Load(a.Param("marks").Base(), a.GP64())
	rowsLeft, vectorsLeft := a.Load(a.Param("marks").Len(), a.GP64()), a.GP64()
	lanes := a.set.lanes()

	a.Label("row")
	a.MOVQ(operand.U32(rowLanes/lanes), vectorsLeft)
	a.Label("vector")
	a.set.compare(a.bits("Due"))
	a.JE(operand.LabelRef("next"))
	for _, s := range a.set.order(p) {
		a.step(p, s)
	}
	a.Label("next")
	a.repeat("vector", vectorsLeft, lanes*laneBytes, lanes/8)
	a.repeat("row", rowsLeft, a.source.sizeOf("Row")-rowLanes*laneBytes, a.source.sizeOf("Marks")-rowLanes/8)
	a.VZEROUPPER()
	a.RET()
	return nil
}

// repeat moves both pointers on by some bytes, and loops until the counter runs out.
func (a *assembler) repeat(label string, counter reg.Register, cellBytes, markBytes int) {
	a.ADDQ(operand.U32(cellBytes), a.cells)
	a.ADDQ(operand.U32(markBytes), a.marks)
	a.DECQ(counter)
	a.JNZ(operand.LabelRef(label))
}

// broadcastFluid spreads each field of the Fluid over a vector on the stack.
func (a *assembler) broadcastFluid(p *pass) {
	fluid := a.Load(a.Param("f"), a.GP64())
	for _, s := range p.steps {
		if s.op == "fluid" {
			vector, slot := a.set.vector(), a.AllocLocal(a.set.lanes()*laneBytes)
			a.VPBROADCASTD(operand.Mem{Base: fluid, Disp: a.source.offsetOf("Fluid", s.field)}, vector)
			a.set.move(vector, slot)
			a.places[s] = slot
		}
	}
}

// keepConstants loads the most used constants once, since loads and not arithmetic limit the loop.
func (a *assembler) keepConstants(p *pass) {
	constants := slices.DeleteFunc(slices.Clone(p.steps), func(s *step) bool { return s.op != "const" && s.op != "fluid" || p.uses(s) == 0 })
	slices.SortStableFunc(constants, func(x, y *step) int { return p.uses(y) - p.uses(x) })
	for _, s := range constants[:min(len(constants), a.set.spare())] {
		a.places[s] = a.register(s)
	}
}

// uses counts the steps that need a step's value as a vector.
func (p *pass) uses(s *step) (count int) {
	for _, other := range p.steps {
		if slices.Contains(other.args, s) && (other.op != ">>" || other.args[0] == s) {
			count++
		}
	}
	return count
}

func (a *assembler) step(p *pass, s *step) {
	switch s.op {
	case "const", "fluid":
	case "load":
		a.places[s] = a.address(s)
		if p.uses(s) > a.set.reloads() || slices.ContainsFunc(p.steps, func(other *step) bool { return other.op == "store" && other.field == s.field }) {
			a.places[s] = a.register(s)
		}
	case "store":
		a.set.move(a.register(s.args[0]), a.address(s))
	case "mark":
		a.set.mark(a.places[s.args[0]], a.bits(s.field))
	default:
		a.places[s] = a.compute(s)
	}
}

// compute writes arithmetic, which is the same in every instruction set, and returns where the result is.
func (a *assembler) compute(s *step) operand.Op {
	x, y, result := s.args[0], s.args[len(s.args)-1], a.set.vector()
	plain := map[string]func(...operand.Op){"+": a.VPADDD, "-": a.VPSUBD, "*": a.VPMULLD, "min": a.VPMINSD, "max": a.VPMAXSD}
	switch {
	case plain[s.op] != nil && len(s.args) == 2:
		plain[s.op](a.operand(y), a.register(x), result)
	case s.op == ">>" && y.op == "const":
		a.VPSRAD(operand.U8(y.value), a.register(x), result)
	case s.op == "abs":
		a.VPABSD(a.operand(x), result)
	case s.op == "quotient":
		divisor := a.set.vector()
		a.VCVTDQ2PS(a.operand(x), result)
		a.VCVTDQ2PS(a.operand(y), divisor)
		a.VDIVPS(divisor, result, result)
		a.VCVTTPS2DQ(result, result)
	default:
		if place := a.set.compute(s); place != nil {
			return place
		}
		log.Fatalf("no %s form for %s with %d operands", a.set.name(), s.op, len(s.args))
	}
	return result
}

// bits is the current vector's part of a field of Marks.
func (a *assembler) bits(field string) operand.Mem {
	return operand.Mem{Base: a.marks, Disp: a.source.offsetOf("Marks", field)}
}

func (s *step) isZero() bool { return s.op == "const" && s.value == 0 }

// address is where a load or store is, from a.cells: the northern row, just before the first lane.
func (a *assembler) address(s *step) operand.Mem {
	row := slices.Index([]string{"north", "row", "south"}, s.row)
	return operand.Mem{
		Base: a.cells,
		Disp: row*a.source.sizeOf("Row") + a.source.offsetOf("Row", s.field) + (1+s.lane)*laneBytes,
	}
}

// operand returns the register or memory that holds a step's value.
func (a *assembler) operand(s *step) operand.Op {
	if a.places[s] != nil {
		return a.places[s]
	}
	if _, ok := a.constants[s.value]; !ok {
		a.constants[s.value] = a.StaticGlobal(strings.Replace(fmt.Sprint("all", s.value), "-", "Minus", 1))
		a.DataAttributes(attr.RODATA | attr.NOPTR)
		for range mostLanes {
			a.AppendDatum(operand.I32(s.value))
		}
	}
	return a.constants[s.value]
}

// register returns a step's value in a register, loading it if need be.
func (a *assembler) register(s *step) operand.Op {
	place := a.operand(s)
	if operand.IsRegister(place) {
		return place
	}
	loaded := a.set.vector()
	a.set.move(place, loaded)
	return loaded
}
