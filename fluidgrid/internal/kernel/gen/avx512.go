package main

import (
	"slices"

	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// avx512 takes sixteen lanes at a time. A condition is a mask register.
type avx512 struct {
	*assembler
	signs map[*step]operand.Op
}

func (a *avx512) name() string             { return "AVX512" }
func (a *avx512) lanes() int               { return 16 }
func (a *avx512) spare() int               { return 8 }
func (a *avx512) reloads() int             { return 1 }
func (a *avx512) vector() reg.VecVirtual   { return a.ZMM() }
func (a *avx512) move(from, to operand.Op) { a.VMOVDQU32(from, to) }
func (a *avx512) compare(bits operand.Mem) { a.CMPW(bits, operand.U8(0)) }

func (a *avx512) mark(condition operand.Op, bits operand.Mem) { a.KMOVW(condition, bits) }

// order starts the longest chains first. That interleaves a cell's two faces, so neither waits on its own results.
func (a *avx512) order(p *pass) []*step {
	chain := map[*step]int{}
	for _, s := range slices.Backward(p.steps) {
		for _, arg := range s.args {
			chain[arg] = max(chain[arg], chain[s]+1)
		}
	}
	return slices.SortedStableFunc(slices.Values(p.steps), func(x, y *step) int { return chain[y] - chain[x] })
}

func (a *avx512) compute(s *step) operand.Op {
	x, y, condition, result := s.args[0], s.args[len(s.args)-1], a.K(), a.vector()
	switch s.op {
	case "==":
		a.VPCMPEQD(a.operand(y), a.register(x), condition)
	case ">":
		a.VPCMPGTD(a.operand(y), a.register(x), condition)
	case "<":
		a.VPCMPGTD(a.operand(x), a.register(y), condition)
	case "&&":
		a.KANDW(a.operand(y), a.operand(x), condition)
	case "||":
		a.KORW(a.operand(y), a.operand(x), condition)
	case "along":
		a.VPMULLD(a.operand(x), a.sign(y), result)
		return result
	case "pick":
		a.move(a.operand(y), result) // avo takes VPBLENDMD to read its result, and runs out of registers
		a.VMOVDQU32(a.operand(s.args[1]), a.operand(x), result)
		return result
	default:
		return nil
	}
	return condition
}

// sign returns -1, 0 or 1 in each lane, since AVX-512 has no instruction that applies a sign.
func (a *avx512) sign(s *step) operand.Op {
	if a.signs[s] == nil {
		sign := a.vector()
		a.VPMAXSD(a.operand(&step{op: "const", value: -1}), a.register(s), sign)
		a.VPMINSD(a.operand(&step{op: "const", value: 1}), sign, sign)
		a.signs[s] = sign
	}
	return a.signs[s]
}
