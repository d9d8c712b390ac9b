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
	laneBytes    = 4
	vectorLanes  = 8
	vectorBytes  = laneBytes * vectorLanes
	vectorsInRow = 4 // kernel.Width / vectorLanes, and so the bytes in a field of Marks
)

// assembler writes passes as AVX2, eight lanes at a time.
type assembler struct {
	*build.Context
	source    *source
	constants map[int]operand.Mem

	cells, marks reg.Register // at the current vector
	places       map[*step]operand.Op
}

func emitAVX2(source *source, passes []*pass) (assembly, stubs []byte, err error) {
	a := assembler{Context: build.NewContext(), source: source, constants: map[int]operand.Mem{}}
	a.ConstraintExpr("!purego")
	for _, p := range passes {
		if err := a.function(p); err != nil {
			return nil, nil, err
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
	a.Function(p.name + "AVX2")
	a.Attributes(attr.NOSPLIT)
	a.Pragma("noescape")
	a.Signature(gotypes.NewSignature(a.source.pkg, signature.Type.(*types.Signature)))
	a.places = map[*step]operand.Op{}
	if p.takesFluid {
		a.broadcastFluid(p)
	}
	a.cells, a.marks = a.Load(a.Param("rows").Base(), a.GP64()), a.Load(a.Param("marks").Base(), a.GP64())
	rowsLeft, vectorsLeft := a.Load(a.Param("marks").Len(), a.GP64()), a.GP64()

	a.Label("row")
	a.MOVQ(operand.U32(vectorsInRow), vectorsLeft)
	a.Label("vector")
	a.CMPB(operand.Mem{Base: a.marks, Disp: a.source.offsetOf("Marks", "Due")}, operand.U8(0))
	a.JE(operand.LabelRef("next"))
	for _, s := range p.steps {
		a.step(p, s)
	}
	a.Label("next")
	a.repeat("vector", vectorsLeft, vectorBytes, 1)
	a.repeat("row", rowsLeft, a.source.sizeOf("Row")-vectorsInRow*vectorBytes, a.source.sizeOf("Marks")-vectorsInRow)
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
			vector, slot := a.YMM(), a.AllocLocal(vectorBytes)
			a.VPBROADCASTD(operand.Mem{Base: fluid, Disp: a.source.offsetOf("Fluid", s.field)}, vector)
			a.VMOVDQU(vector, slot)
			a.places[s] = slot
		}
	}
}

func (a *assembler) step(p *pass, s *step) {
	switch s.op {
	case "const", "fluid":
	case "load":
		// There are only sixteen registers, so what the pass never writes is read again at each use.
		a.places[s] = a.address(s)
		if slices.ContainsFunc(p.steps, func(other *step) bool { return other.op == "store" && other.field == s.field }) {
			a.places[s] = a.register(s)
		}
	case "store":
		a.VMOVDQU(a.register(s.args[0]), a.address(s))
	case "mark":
		bits := a.GP32()
		a.VMOVMSKPS(a.register(s.args[0]), bits)
		a.MOVB(bits.As8(), operand.Mem{Base: a.marks, Disp: a.source.offsetOf("Marks", s.field)})
	default:
		result := a.YMM()
		a.compute(s, result)
		a.places[s] = result
	}
}

// compute writes one operation. A condition is a lane of all ones or all zeros.
func (a *assembler) compute(s *step, result reg.VecVirtual) {
	x, y := s.args[0], s.args[len(s.args)-1]
	twoOperands := map[string]func(...operand.Op){
		"+": a.VPADDD, "-": a.VPSUBD, "*": a.VPMULLD, "min": a.VPMINSD, "max": a.VPMAXSD,
		"==": a.VPCMPEQD, ">": a.VPCMPGTD,
		"&&":    func(o ...operand.Op) { a.VPAND(o[0], o[1], o[2]) },
		"||":    func(o ...operand.Op) { a.VPOR(o[0], o[1], o[2]) },
		"along": func(o ...operand.Op) { a.VPSIGND(o[0], o[1], o[2]) },
	}
	switch {
	case s.op == ">>" && y.op == "const":
		a.VPSRAD(operand.U8(y.value), a.register(x), result)
	case s.op == "<":
		a.VPCMPGTD(a.operand(x), a.register(y), result)
	case s.op == "abs":
		a.VPABSD(a.operand(x), result)
	case s.op == "pick" && y.isZero():
		a.VPAND(a.operand(s.args[1]), a.register(x), result)
	case s.op == "pick" && s.args[1].isZero():
		a.VPANDN(a.operand(y), a.register(x), result)
	case s.op == "pick":
		a.VBLENDVPS(a.register(x), a.operand(s.args[1]), a.register(y), result)
	case s.op == "quotient":
		divisor := a.YMM()
		a.VCVTDQ2PS(a.operand(x), result)
		a.VCVTDQ2PS(a.operand(y), divisor)
		a.VDIVPS(divisor, result, result)
		a.VCVTTPS2DQ(result, result)
	case twoOperands[s.op] != nil && len(s.args) == 2:
		twoOperands[s.op](a.operand(y), a.register(x), result)
	default:
		log.Fatalf("no AVX2 form for %s with %d operands", s.op, len(s.args))
	}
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
	if s.op != "const" {
		return a.places[s]
	}
	if _, ok := a.constants[s.value]; !ok {
		a.constants[s.value] = a.StaticGlobal(strings.Replace(fmt.Sprint("all", s.value), "-", "Minus", 1))
		a.DataAttributes(attr.RODATA | attr.NOPTR)
		for range vectorLanes {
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
	loaded := a.YMM()
	a.VMOVDQU(place, loaded)
	return loaded
}
