package scene

import (
	"cmp"
	"errors"
	"slices"

	"github.com/sluice/sluice/ecs"
	"github.com/sluice/sluice/fluidgrid"
	"github.com/sluice/sluice/gravity"
)

// configure returns a game's config as the scene would have it.
func (f *file) configure(config ecs.Config, size fluidgrid.Pos) (_ ecs.Config, err error) {
	config.Size, config.Seed = size, uint64(f.Seed)
	if config.Edges, err = f.Edges.parse(size); err != nil {
		return config, err
	}
	if f.CaveIns != nil {
		config.Gravity = cmp.Or(config.Gravity, gravity.DefaultRules())
		config.Gravity.NoCaveIns = !*f.CaveIns
	}
	if f.Rules != "" {
		if err := config.Preset.UnmarshalText([]byte(f.Rules)); err != nil {
			return config, err
		}
	}
	if config.Fluids = slices.Clone(config.Fluids); config.Fluids == nil && len(f.Fluid) > 0 {
		config.Fluids = fluidgrid.DefaultFluids()
	}
	if err := each("fluid", f.Fluid, func(keys fluidKeys) error { return keys.addTo(&config) }); err != nil || f.Reaction == nil {
		return config, err
	}

	// Names are looked up in a grid that has only the tables.
	tables, err := fluidgrid.New(fluidgrid.Config{
		Size: fluidgrid.Pos{X: 1, Y: 1, Z: 1}, Fluids: config.Fluids, Materials: config.Materials, Gases: config.Gases, Reactions: config.Reactions,
	})
	if err != nil {
		return config, err
	}
	config.Reactions, err = parseReactions(f.Reaction, tables)
	return config, err
}

// parseReactions returns a scene's own, and then the grid's for other pairs of fluids. An empty list means none at all.
func parseReactions(list []reactionKeys, tables *fluidgrid.Grid) ([]fluidgrid.Reaction, error) {
	own, others := []fluidgrid.Reaction{}, tables.Reactions()
	if len(list) == 0 {
		return own, nil
	}
	pair := func(r fluidgrid.Reaction) uint32 { return 1<<r.A.Fluid | 1<<r.B.Fluid }
	err := each("reaction", list, func(keys reactionKeys) error {
		r, err := keys.parse(tables)
		own, others = append(own, r), slices.DeleteFunc(others, func(other fluidgrid.Reaction) bool { return pair(other) == pair(r) })
		return err
	})
	return append(own, others...), err
}

type fluidKeys struct {
	Name                       string
	Density, Viscosity, Film   *int
	FallTicks                  *int `toml:"fall_ticks"`
	FallSpread                 *int `toml:"fall_spread"`
	Pressure, Temperature, Gas *string
}

// addTo adds a fluid that is like water but for its keys, or changes the one with its name.
func (keys fluidKeys) addTo(config *ecs.Config) error {
	if keys.Name == "" {
		return errors.New("it needs a name")
	}
	i := slices.IndexFunc(config.Fluids, func(def fluidgrid.FluidDef) bool { return fold(def.Name) == fold(keys.Name) })
	if i < 0 {
		i, config.Fluids = len(config.Fluids), append(config.Fluids, fluidgrid.DefaultFluids()[fluidgrid.Water])
		config.Fluids[i].Name = keys.Name
	}
	def := config.Preset.Adapt(config.Fluids[i])
	pressure, pressureErr := choice[fluidgrid.Pressure]("pressure", keys.Pressure)
	temperature, temperatureErr := choice[fluidgrid.Temperature]("temperature", keys.Temperature)
	setIfGiven(&def.Density, keys.Density)
	setIfGiven(&def.Viscosity, keys.Viscosity)
	setIfGiven(&def.Film, keys.Film)
	setIfGiven(&def.FallTicks, keys.FallTicks)
	setIfGiven(&def.FallSpread, keys.FallSpread)
	setIfGiven(&def.Gas, keys.Gas)
	setIfGiven(&def.Pressure, pressure)
	setIfGiven(&def.Temperature, temperature)
	if config.Fluids[i] = def; config.Preset.Adapt(def) != def {
		return errors.New("fall_spread is 0, and must be at least 1 under these rules")
	}
	return cmp.Or(pressureErr, temperatureErr)
}

type reactionKeys struct {
	A, B           reagentKeys
	Tile, Material string
	Makes          productKeys
	Releases       productKeys
}

type reagentKeys struct {
	Fluid       string
	Least, Most *int
}

type productKeys struct {
	Name   string
	Amount *int
}

func (keys reactionKeys) parse(tables *fluidgrid.Grid) (r fluidgrid.Reaction, err error) {
	var errs [5]error
	r.A, errs[0] = keys.A.parse("a", tables)
	r.B, errs[1] = keys.B.parse("b", tables)
	r.Makes, r.MakesMB, errs[2] = parseProduct("makes", keys.Makes, tables.FluidNamed)
	r.Releases, r.ReleasesMB, errs[3] = parseProduct("releases", keys.Releases, tables.GasNamed)
	if keys.Tile != "" || keys.Material != "" {
		var p paint
		p, errs[4] = paintKeys{Tile: cmp.Or(keys.Tile, "wall"), Material: keys.Material}.parse(tables)
		r.Builds = p.tile
	}
	if err := cmp.Or(errs[:]...); err != nil {
		return r, err
	}
	if r.A.Fluid == r.B.Fluid {
		return r, errors.New("a and b are the same fluid")
	}
	return r, cmp.Or(inRange("makes.amount", &r.MakesMB, 0, fluidgrid.MaxMade), inRange("releases.amount", &r.ReleasesMB, 0, fluidgrid.MaxGas))
}

func (keys reagentKeys) parse(key string, tables *fluidgrid.Grid) (fluidgrid.Reagent, error) {
	fluid, err := tables.FluidNamed(keys.Fluid)
	r := fluidgrid.Reagent{Fluid: fluid, Least: 1, Most: fluidgrid.Full}
	setIfGiven(&r.Least, keys.Least)
	setIfGiven(&r.Most, keys.Most)
	return r, inKey(key, cmp.Or(err, inRange("least", keys.Least, 1, fluidgrid.Full), inRange("most", keys.Most, 1, fluidgrid.Full)))
}

func parseProduct[T any](key string, keys productKeys, find func(string) (T, error)) (product T, mB int, err error) {
	if keys == (productKeys{}) {
		return product, 0, nil
	}
	mB = fluidgrid.Full
	setIfGiven(&mB, keys.Amount)
	product, err = find(keys.Name)
	return product, mB, inKey(key, err)
}
