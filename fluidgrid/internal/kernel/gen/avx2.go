package main

import (
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// avx2 takes eight lanes at a time. A condition is a lane of all ones or all zeros.
type avx2 struct{ *assembler }

func (a avx2) name() string             { return "AVX2" }
func (a avx2) lanes() int               { return 8 }
func (a avx2) spare() int               { return 2 }
func (a avx2) reloads() int             { return 3 }
func (a avx2) vector() reg.VecVirtual   { return a.YMM() }
func (a avx2) move(from, to operand.Op) { a.VMOVDQU(from, to) }
func (a avx2) compare(bits operand.Mem) { a.CMPB(bits, operand.U8(0)) }

// order is the source's, which needs the fewest registers.
func (a avx2) order(p *pass) []*step { return p.steps }

func (a avx2) mark(condition operand.Op, bits operand.Mem) {
	gathered := a.GP32()
	a.VMOVMSKPS(condition, gathered)
	a.MOVB(gathered.As8(), bits)
}

func (a avx2) compute(s *step) operand.Op {
	x, y, result := s.args[0], s.args[len(s.args)-1], a.vector()
	switch {
	case s.op == "==":
		a.VPCMPEQD(a.operand(y), a.register(x), result)
	case s.op == ">":
		a.VPCMPGTD(a.operand(y), a.register(x), result)
	case s.op == "<":
		a.VPCMPGTD(a.operand(x), a.register(y), result)
	case s.op == "&&":
		a.VPAND(a.operand(y), a.register(x), result)
	case s.op == "||":
		a.VPOR(a.operand(y), a.register(x), result)
	case s.op == "along":
		a.VPSIGND(a.operand(y), a.register(x), result)
	case s.op == "pick" && y.isZero():
		a.VPAND(a.operand(s.args[1]), a.register(x), result)
	case s.op == "pick" && s.args[1].isZero():
		a.VPANDN(a.operand(y), a.register(x), result)
	case s.op == "pick":
		a.VBLENDVPS(a.register(x), a.operand(s.args[1]), a.register(y), result)
	default:
		return nil
	}
	return result
}
