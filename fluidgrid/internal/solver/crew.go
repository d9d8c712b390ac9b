package solver

import (
	"runtime"
	"sync/atomic"
)

// Waking a thread can take as long as a whole pass, so workers wait by spinning.
const (
	// spinsAYield is about a millisecond. Yielding sooner is slow for a goroutine that is locked to its thread.
	spinsAYield = 1 << 21
	// patience is how many times an idle helper yields before it ends: some
	// hundreds of microseconds. That spans the gaps in a tick, and a grid needs no closing.
	patience = 3000
)

// crew shares jobs between the calling goroutine and some helpers.
type crew struct {
	helpers []helper

	task             func(job int)
	unclaimed        []atomic.Bool // by job
	jobs, unfinished atomic.Int64
}

type helper struct {
	running atomic.Bool
	start   func() // bound once, since binding allocates
}

func newCrew(workers, mostJobs int) *crew {
	c := &crew{helpers: make([]helper, min(workers, runtime.GOMAXPROCS(0))-1), unclaimed: make([]atomic.Bool, mostJobs)}
	for i := range c.helpers {
		c.helpers[i].start = func() {
			defer c.helpers[i].running.Store(false)
			for idle := 0; idle < patience; idle++ {
				if c.work(i + 1) {
					idle = 0
				}
				runtime.Gosched()
			}
		}
	}
	return c
}

// run calls task once for each job from 0 up to jobs, and waits for them all.
func (c *crew) run(jobs int, task func(job int)) {
	c.task = task
	c.unfinished.Store(int64(jobs))
	c.jobs.Store(int64(jobs))
	for job := range jobs {
		c.unclaimed[job].Store(true)
	}
	for i := range min(len(c.helpers), jobs-1) {
		if h := &c.helpers[i]; h.running.CompareAndSwap(false, true) {
			go h.start()
		}
	}
	c.work(0)
	for spins := 1; c.unfinished.Load() > 0; spins++ {
		if spins%spinsAYield == 0 {
			runtime.Gosched()
		}
	}
}

// work does every job that it can claim, and reports whether there were any.
// Each worker starts at a place of its own, so that chunks stay in one core's cache.
func (c *crew) work(worker int) (worked bool) {
	jobs := int(c.jobs.Load())
	for i := range jobs {
		job := (worker*jobs/(len(c.helpers)+1) + i) % jobs
		if c.unclaimed[job].Load() && c.unclaimed[job].CompareAndSwap(true, false) {
			c.task(job)
			c.unfinished.Add(-1)
			worked = true
		}
	}
	return worked
}
