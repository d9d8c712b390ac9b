package plumbing

import (
	"reflect"
	"slices"
	"strings"
	"unsafe"

	"github.com/yohamta/donburi"

	"github.com/sluice/sluice/components"
	"github.com/sluice/sluice/ecs"
	"github.com/sluice/sluice/fluidgrid"
	"github.com/sluice/sluice/fluidgrid/pipes"
	"github.com/sluice/sluice/systems/machine"
)

// vessels knows which components are vessels, in each of donburi's archetypes.
type vessels struct {
	world       *ecs.World
	byArchetype map[unsafe.Pointer][]donburi.IComponentType
}

func vesselsOf(w *ecs.World) *vessels {
	return ecs.Shared(w, func(w *ecs.World) *vessels { return &vessels{w, map[unsafe.Pointer][]donburi.IComponentType{}} })
}

// types are in the order of their Go names, since that in an archetype depends on the world's history.
func (v *vessels) types(entry *donburi.Entry) []donburi.IComponentType {
	set := entry.Archetype()
	types, known := v.byArchetype[unsafe.Pointer(set)]
	if !known {
		for _, component := range set.ComponentTypes() {
			if reflect.PointerTo(component.Typ()).Implements(reflect.TypeFor[pipes.Vessel]()) {
				types = append(types, component)
			}
		}
		slices.SortFunc(types, func(a, b donburi.IComponentType) int {
			return strings.Compare(a.Typ().String()+a.Name(), b.Typ().String()+b.Name())
		})
		v.byArchetype[unsafe.Pointer(set)] = types
	}
	return types
}

// asVessel looks the memory up each time, since donburi's Set moves it with no notice.
func asVessel(entry *donburi.Entry, component donburi.IComponentType) pipes.Vessel {
	vessel, _ := reflect.TypeAssert[pipes.Vessel](reflect.NewAt(component.Typ(), entry.Component(component)))
	return vessel
}

func (v *vessels) of(entry *donburi.Entry) pipes.Vessel {
	if types := v.types(entry); len(types) > 0 {
		return asVessel(entry, types[0])
	}
	return nil
}

func (v *vessels) find(id components.ID) pipes.Vessel {
	if entry, ok := v.world.Find(id); ok {
		return v.of(entry)
	}
	return nil
}

// VesselOf returns an entity's component that is a pipes.Vessel, if it has one.
func VesselOf(w *ecs.World, entry *donburi.Entry) (vessel pipes.Vessel, ok bool) {
	if donburi.Valid(entry) {
		vessel = vesselsOf(w).of(entry)
	}
	return vessel, vessel != nil
}

func spill(w *ecs.World, entry *donburi.Entry) {
	for _, component := range vesselsOf(w).types(entry) {
		vessel := asVessel(entry, component)
		for fluid := range fluidgrid.Fluid(len(w.Grid.Fluids())) {
			machine.Spill(w, entry, fluid, vessel.Stock(fluid).Holds)
		}
	}
}
