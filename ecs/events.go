package ecs

import (
	"iter"
	"reflect"
	"slices"
)

// events is one queue for each type of event that a world has seen.
type events struct{ queues []queuer }

// queuer is a queue of any type.
type queuer interface {
	eventType() reflect.Type
	markOld()
	dropOld()
	// pending copies the events emitted since the last step, or returns nil if there are none.
	pending() queuer
	// copyTo queues its events in a world, whose subscriptions have had them or are not owed them.
	copyTo(*World)
}

func (e *events) markOld() {
	for _, q := range e.queues {
		q.markOld()
	}
}

func (e *events) dropOld() {
	for _, q := range e.queues {
		q.dropOld()
	}
}

func (e *events) pending() (queues []queuer) {
	for _, q := range e.queues {
		if pending := q.pending(); pending != nil {
			queues = append(queues, pending)
		}
	}
	return queues
}

func (e *events) restore(w *World, pending []queuer) {
	e.markOld()
	e.dropOld()
	for _, q := range pending {
		q.copyTo(w)
	}
}

type queue[E any] struct {
	events        []E
	old           int // how many were there when the last step ended
	subscriptions []*Subscription[E]
}

func (q *queue[E]) markOld() { q.old = len(q.events) }

func (q *queue[E]) dropOld() { q.events, q.old = slices.Delete(q.events, 0, q.old), 0 }

func (q *queue[E]) eventType() reflect.Type { return reflect.TypeFor[E]() }

func (q *queue[E]) pending() queuer {
	if q.old == len(q.events) {
		return nil
	}
	return &queue[E]{events: slices.Clone(q.events[q.old:])}
}

func (q *queue[E]) copyTo(w *World) {
	to := queueOf[E](w)
	to.events = append(to.events, q.events...)
}

func queueOf[E any](w *World) *queue[E] {
	for _, q := range w.events.queues {
		if typed, ok := q.(*queue[E]); ok {
			return typed
		}
	}
	q := &queue[E]{}
	w.events.queues = append(w.events.queues, q)
	return q
}

// Emit publishes an event of any type. One emitted between steps counts as part of the next.
// Its readers, and forks, share whatever it points to, so that must not change.
func Emit[E any](w *World, event E) {
	q := queueOf[E](w)
	q.events = append(q.events, event)
	for _, s := range q.subscriptions {
		s.unread = append(s.unread, event)
	}
}

// Events yields the events of one type from this step so far, in the order
// that they were emitted. After Step returns, it yields that step's.
func Events[E any](w *World) iter.Seq[E] {
	return func(yield func(E) bool) {
		for _, event := range queueOf[E](w).events {
			if !yield(event) {
				return
			}
		}
	}
}

// Subscription keeps events for a reader that does not look after every step, such as sound or drawing.
// It is no part of the state, so a system that decides what happens uses Events.
type Subscription[E any] struct {
	queue  *queue[E]
	unread []E
}

// Subscribe starts keeping the events of one type. They pile up until they are drained, or Close is called.
func Subscribe[E any](w *World) *Subscription[E] {
	s := &Subscription[E]{queue: queueOf[E](w)}
	s.queue.subscriptions = append(s.queue.subscriptions, s)
	return s
}

// Drain yields each event once, in order. Stopping early leaves the rest for next time.
func (s *Subscription[E]) Drain() iter.Seq[E] {
	return func(yield func(E) bool) {
		read := 0
		for _, event := range s.unread {
			if read++; !yield(event) {
				break
			}
		}
		s.unread = slices.Delete(s.unread, 0, min(read, len(s.unread)))
	}
}

// Close stops keeping events, and discards the unread ones.
func (s *Subscription[E]) Close() {
	s.queue.subscriptions = slices.DeleteFunc(s.queue.subscriptions, func(other *Subscription[E]) bool { return other == s })
	s.unread = nil
}
