package solver

import (
	"sync"
	"sync/atomic"
)

// batch is how many jobs a worker takes at once: enough to be worth waking it
// for, and neighbours, which share cache lines.
const batch = 8

// crew shares jobs among goroutines. They live for one run only, so a grid needs no closing.
type crew struct {
	size int
	help func() // bound once, since binding a method allocates

	jobs int
	task func(job int)
	next atomic.Int64
	done sync.WaitGroup
}

func newCrew(size int) *crew {
	c := &crew{size: size}
	c.help = func() {
		defer c.done.Done()
		c.work()
	}
	return c
}

// run calls task once for each job from 0 up to jobs, and waits for them all.
func (c *crew) run(jobs int, task func(job int)) {
	c.jobs, c.task = jobs, task
	c.next.Store(0)
	for range min(c.size, jobs/batch) - 1 {
		c.done.Add(1)
		go c.help()
	}
	c.work()
	c.done.Wait()
}

func (c *crew) work() {
	for {
		end := int(c.next.Add(batch))
		for job := end - batch; job < min(end, c.jobs); job++ {
			c.task(job)
		}
		if end >= c.jobs {
			return
		}
	}
}
