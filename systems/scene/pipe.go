package scene

import (
	"cmp"
	"errors"
	"fmt"
	"iter"
	"maps"
	"slices"
	"strings"

	"github.com/yohamta/donburi"

	"github.com/sluice/sluice/components"
	"github.com/sluice/sluice/ecs"
	"github.com/sluice/sluice/fluidgrid"
	"github.com/sluice/sluice/fluidgrid/pipes"
	"github.com/sluice/sluice/systems/plumbing"
)

var builtInTiers = map[string]pipes.Tier{"wood": pipes.Wood(), "copper": pipes.Copper(), "iron": pipes.Iron(), "steel": pipes.Steel()}

type tierKeys struct {
	Name string
	Rate int
	Hot  bool
	Only []string
}

// addTiers adds a scene's own to the game's.
func (s *Scene) addTiers(list []tierKeys) error {
	s.tiers = map[string]pipes.Tier{}
	err := each("tier", list, func(keys tierKeys) error {
		only, err := parseFluidSet(s.World.Grid, keys.Only)
		tier := pipes.Tier{Name: fold(keys.Name), Rate: keys.Rate, Hot: keys.Hot}
		setIfGiven(&tier.Fluids, only)
		if _, taken := s.tiers[tier.Name]; taken {
			return fmt.Errorf("an earlier tier is called %q", keys.Name)
		}
		s.tiers[tier.Name] = tier
		return cmp.Or(err, tier.Check())
	})
	for _, tier := range s.options.Tiers {
		if _, replaced := s.tiers[fold(tier.Name)]; !replaced {
			s.tiers[fold(tier.Name)] = tier
		}
	}
	return err
}

type pipeKeys struct {
	linkKeys
	Tier string
	Lay  bool
	Via  [][]int
}

func (s *Scene) addPipe(keys pipeKeys) error {
	connect, err := s.readPipe(keys)
	if err != nil {
		return err
	}
	return connect()
}

func (s *Scene) readPipe(keys pipeKeys) (connect func() error, err error) {
	tier, err := lookUp("tier", cmp.Or(keys.Tier, "wood"), s.tiers, builtInTiers)
	var via []fluidgrid.Pos
	for _, numbers := range keys.Via {
		tile, tileErr := parsePos("a tile of via", numbers)
		via, err = append(via, tile), cmp.Or(err, tileErr, inKey("via", s.World.Grid.CheckPos(tile)))
	}
	connect, pointErr := s.onPoints(keys.linkKeys, func(from, to components.ID) (err error) {
		if keys.Lay || via != nil {
			_, err = plumbing.Lay(s.World, from, to, tier, via...)
		} else {
			_, err = plumbing.Connect(s.World, from, to, tier)
		}
		return err
	})
	return connect, cmp.Or(pointErr, err)
}

func connectAction(s *Scene, keys Keys) (func() error, error) {
	k, err := Decode[pipeKeys](keys)
	connect, readErr := s.readPipe(k)
	return connect, cmp.Or(err, readErr)
}

func disconnectAction(s *Scene, keys Keys) (func() error, error) {
	k, err := Decode[struct {
		linkKeys
		At []int
	}](keys)
	if k.At != nil && k.linkKeys == (linkKeys{}) {
		tile, tileErr := parseTile(s.World.Grid, k.At)
		return func() error { return removeConnectors(s.World, tile) }, cmp.Or(err, tileErr)
	}
	if k.At != nil {
		err = errors.New("give either at, or from and to")
	}
	disconnect, pointErr := s.onPoints(k.linkKeys, func(from, to components.ID) error { return plumbing.Disconnect(s.World, from, to) })
	return disconnect, cmp.Or(err, pointErr)
}

func removeConnectors(w *ecs.World, tile fluidgrid.Pos) error {
	err := fmt.Errorf("%w: there is no connector at %v", pipes.ErrNoPoint, tile)
	for entry := range ecs.NewQuery(w, components.Point).All() {
		if point := components.Point.Get(entry); point.Role == pipes.Connector && point.Place == tile {
			entry.Remove()
			err = nil
		}
	}
	return err
}

// onPoints returns an action on two named points.
func (s *Scene) onPoints(keys linkKeys, do func(from, to components.ID) error) (func() error, error) {
	from, fromErr := s.Point(keys.From)
	to, toErr := s.Point(keys.To)
	return func() error {
		return inKey(fmt.Sprintf("from %q to %q", keys.From, keys.To), do(from, to))
	}, cmp.Or(inKey("from", fromErr), inKey("to", toErr))
}

// Point finds a connector by its name, or a machine's point as "NAME.in" or "NAME.out". A second input is "NAME.in2".
func (s *Scene) Point(name string) (components.ID, error) {
	owner, side := name, ""
	if _, whole := s.byName[name]; !whole && strings.Contains(name, ".") {
		dot := strings.LastIndex(name, ".")
		owner, side = name[:dot], fold(name[dot+1:])
	}
	entry, ok := s.Entity(owner)
	if !ok {
		return 0, fmt.Errorf("%w: no entity is called %q, or it has been removed", pipes.ErrNoPoint, owner)
	}
	points := maps.Collect(pointsOf(s.World, entry))
	if id, ok := points[side]; ok {
		return id, nil
	}
	remedy := errors.New("it has none")
	if names := slices.Sorted(maps.Keys(points)); len(names) > 0 {
		for i, side := range names {
			names[i] = strings.TrimSuffix(owner+"."+side, ".")
		}
		remedy = fmt.Errorf("use %s", strings.Join(names, " or "))
	}
	return 0, fmt.Errorf("%w as %q: %w", pipes.ErrNoPoint, name, remedy)
}

// pointsOf yields an entity's points, by what follows the dot. For a connector that is nothing.
func pointsOf(w *ecs.World, entry *donburi.Entry) iter.Seq2[string, components.ID] {
	return func(yield func(string, components.ID) bool) {
		if entry.HasComponent(components.Point) && !yield("", components.StableID.GetValue(entry)) {
			return
		}
		for role, side := range [...]string{pipes.Input: "in", pipes.Output: "out"} {
			for i, id := range plumbing.Points(w, entry, pipes.Role(role)) {
				name := side
				if i > 0 {
					name = fmt.Sprint(side, i+1)
				}
				if !yield(name, id) {
					return
				}
			}
		}
	}
}
