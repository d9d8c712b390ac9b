package scene

import (
	"cmp"
	"slices"

	"github.com/sluice/sluice/components"
	"github.com/sluice/sluice/ecs"
	"github.com/sluice/sluice/gravity"
)

// EventReport is a "refused" action, a fault's "tsunami", a "cave_in", an entity that "came_apart" or was "crushed", an "impact", or "harm".
type EventReport struct {
	Tick   int64          `json:"tick"`
	Type   string         `json:"type"`
	Entity string         `json:"entity,omitempty"` // its name, or "#" and its ID
	Speed  int            `json:"speed,omitempty"`
	Tile   []int          `json:"tile,omitempty"`
	Struck string         `json:"struck,omitempty"` // the creature that it hit
	Health gravity.Health `json:"health,omitempty"`
	Tiles  int            `json:"tiles,omitempty"`
	Action string         `json:"action,omitempty"`
	Reason string         `json:"reason,omitempty"`
}

func (s *Scene) subscribe() {
	if !s.options.KeepEvents {
		return
	}
	keep(s, func(e Refused) EventReport {
		return EventReport{Tick: e.Tick, Type: "refused", Action: e.Action, Reason: e.Err.Error()}
	})
	keep(s, func(e components.Tsunami) EventReport {
		return EventReport{Tick: e.Tick, Type: "tsunami", Tile: coordinates(e.Tile)}
	})
	keep(s, func(e components.CaveIn) EventReport {
		return EventReport{Tick: e.Tick, Type: "cave_in", Tile: coordinates(e.Box.Min), Tiles: e.Tiles}
	})
	keep(s, func(e components.Destroyed) EventReport {
		r := EventReport{Tick: e.Tick, Type: "came_apart", Entity: s.nameOf(e.ID), Tile: coordinates(e.Tile)}
		if e.Parts[0] == 0 {
			r.Type = "crushed"
		}
		return r
	})
	keep(s, func(e components.Impact) EventReport {
		r := EventReport{Tick: e.Tick, Type: "impact", Entity: s.nameOf(e.ID), Speed: e.Speed, Tile: coordinates(e.Tile)}
		if e.Struck != 0 {
			r.Struck = s.nameOf(e.Struck)
		}
		return r
	})
	keep(s, func(e components.Harmed) EventReport {
		return EventReport{Tick: e.Tick, Type: "harm", Entity: s.nameOf(e.ID), Health: e.Health, Reason: string(e.Cause)}
	})
}

func keep[E any](s *Scene, describe func(E) EventReport) {
	subscription := ecs.Subscribe[E](s.World)
	s.drains = append(s.drains, func(events []EventReport) []EventReport {
		for event := range subscription.Drain() {
			events = append(events, describe(event))
		}
		return events
	})
}

func (s *Scene) drainEvents() []EventReport {
	events := []EventReport{}
	for _, drain := range s.drains {
		events = drain(events)
	}
	slices.SortStableFunc(events, func(a, b EventReport) int { return cmp.Compare(a.Tick, b.Tick) })
	return events
}
