package solver

import (
	"runtime"
	"sync/atomic"
)

// patience is how many times an idle helper looks for work before it ends: some
// hundreds of microseconds. Waking a thread can take as long as a whole pass,
// so helpers wait out the gaps within a tick, but a grid needs no closing.
const patience = 3000

// crew shares jobs between the calling goroutine and some helpers.
type crew struct {
	size int
	help func() // bound once, since binding a method allocates

	task                  func(job int)
	unclaimed, unfinished atomic.Int64
	helpers               atomic.Int64
}

func newCrew(size int) *crew {
	c := &crew{size: size}
	c.help = func() {
		defer c.helpers.Add(-1)
		for idle := 0; idle < patience; idle++ {
			if c.work() {
				idle = 0
			}
			runtime.Gosched()
		}
	}
	return c
}

// run calls task once for each job from 0 up to jobs, and waits for them all.
func (c *crew) run(jobs int, task func(job int)) {
	c.task = task
	c.unfinished.Store(int64(jobs))
	c.unclaimed.Store(int64(jobs))
	for c.helpers.Load() < int64(min(c.size, jobs)-1) {
		c.helpers.Add(1)
		go c.help()
	}
	for c.work(); c.unfinished.Load() > 0; {
		runtime.Gosched()
	}
}

// work does jobs until none is unclaimed, and reports whether it did any.
func (c *crew) work() (worked bool) {
	for {
		left := c.unclaimed.Load()
		if left == 0 {
			return worked
		}
		if c.unclaimed.CompareAndSwap(left, left-1) {
			c.task(int(left - 1))
			c.unfinished.Add(-1)
			worked = true
		}
	}
}
