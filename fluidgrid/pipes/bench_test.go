package pipes_test

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/sluice/sluice/fluidgrid/pipes"
)

var sizes = []int{1000, 100_000}

// line is some points in a row, joined in some order. Pipe i runs from point i+1 to i+2.
func line(t failer, order []int) (w *works, laid []int) {
	w, laid = newWorks(t), make([]int, len(order))
	for range len(order) + 1 {
		w.connector()
	}
	for _, i := range order {
		laid[i] = w.join(i+1, i+2, pipes.Steel())
	}
	return w, laid
}

func upTo(count int) []int {
	order := make([]int, count)
	for i := range order {
		order[i] = i
	}
	return order
}

// One operation is a whole line.
func BenchmarkBuild(b *testing.B) {
	for _, points := range sizes {
		for name, order := range map[string][]int{"in_order": upTo(points - 1), "shuffled": rand.New(rand.NewPCG(1, 1)).Perm(points - 1)} {
			b.Run(fmt.Sprint(points, "/", name), func(b *testing.B) {
				for b.Loop() {
					line(b, order)
				}
				b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*points), "ns/point")
			})
		}
	}
}

// One operation is a cut, and mending it.
func BenchmarkCut(b *testing.B) {
	for _, points := range sizes {
		w, laid := line(b, upTo(points-1))
		for _, smaller := range []int{10, 400, points / 2} {
			b.Run(fmt.Sprint(points, "/", smaller), func(b *testing.B) {
				for b.Loop() {
					w.ok(w.Disconnect(laid[smaller-1]))
					w.ok(w.Connect(laid[smaller-1], pipes.Pipe[int]{From: smaller, To: smaller + 1, Tier: pipes.Steel()}))
				}
			})
		}
	}
}
