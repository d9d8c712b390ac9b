package fluidgrid_test

import (
	"errors"
	"fmt"
	"slices"
	"testing"
	"time"

	. "github.com/sluice/sluice/fluidgrid"
	"github.com/sluice/sluice/fluidgrid/landscape"
)

func rollingGround(t failer, side int) world {
	w, land := sized(t, side, side, 32), landscape.Heightmap{X: side, Y: side}
	for x, y := range w.Bounds().Columns() {
		land.Heights = append(land.Heights, int32(20*landscape.Noise(x, y, 40, 1)+4*landscape.Noise(x, y, 13, 2)))
	}
	w.ok(land.Paint(w.Grid, false))
	return w
}

// lakeland is about a third lakes, at rest.
func lakeland(t failer, side int) world {
	w := rollingGround(t, side)
	w.fill(box(0, 0, 0, side-1, side-1, 8), Water)
	w.settle(10_000)
	return w
}

// greatFlood is a lake over the western quarter of rolling ground, some seconds after its dam has gone.
func greatFlood(t failer) world {
	w, dam := rollingGround(t, 1024), box(256, 0, 12, 256, 1023, 31)
	w.set(box(256, 0, 0, 256, 1023, 31), wall)
	w.fill(box(0, 0, 0, 255, 1023, 29), Water)
	w.settle(100)
	w.set(dam, open)
	w.run(200)
	return w
}

// timeTicks makes a run b.N times, and takes each tick at its quickest, which leaves out the machine's own stalls.
func timeTicks(b *testing.B, ticks int, build func() world) {
	times, stepped := slices.Repeat([]time.Duration{time.Hour}, ticks), 0.0
	for range b.N {
		w := build()
		for i := range times {
			start := time.Now()
			w.Step()
			times[i] = min(times[i], time.Since(start))
			stepped += float64(w.Stats().Stepped) / float64(w.Stats().Chunks*ticks*b.N)
		}
	}
	var sum time.Duration
	for _, spent := range times {
		sum += spent
	}
	slices.Sort(times)
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(sum.Seconds()*1e6/float64(ticks), "µs/tick")
	b.ReportMetric(times[ticks/2].Seconds()*1e6, "µs/median")
	b.ReportMetric(times[ticks-1].Seconds()*1e6, "µs/slowest")
	b.ReportMetric(100*stepped, "%stepped")
}

func BenchmarkRain(b *testing.B) {
	for _, side := range []int{320, 1024} {
		b.Run(fmt.Sprint(side, "/lakes"), func(b *testing.B) {
			timeTicks(b, WeatherTicks, func() world {
				w := lakeland(b, side)
				w.minutesOf(Rain, 1)
				return w
			})
		})
		b.Run(fmt.Sprint(side, "/dam_break"), func(b *testing.B) {
			timeTicks(b, WeatherTicks, func() world { return damBreak(b, side, Config{}) })
		})
	}
}

func BenchmarkBudget(b *testing.B) {
	for _, budget := range []int{32, 128, 256} {
		b.Run(fmt.Sprint(budget), func(b *testing.B) {
			timeTicks(b, 2000, func() world {
				w := greatFlood(b)
				w.ok(errors.Join(w.SetFocus(at(256, 512, 0)), w.SetBudget(budget)))
				return w
			})
		})
	}
}

func BenchmarkTsunami(b *testing.B) {
	for _, side := range []int{320, 1024} {
		b.Run(fmt.Sprint(side), func(b *testing.B) {
			timeTicks(b, 200, func() world {
				w := stillSea(b, side)
				_, err := w.Tsunami(at(side/2, side/2, 0), StrongestTsunami)
				w.ok(err)
				return w
			})
		})
	}
}
