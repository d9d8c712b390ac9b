package fluidgrid

import "github.com/sluice/sluice/fluidgrid/internal/space"

// Material is an index into a grid's table of materials.
type Material = space.Material

// MaterialDef is an entry in that table.
type MaterialDef struct {
	Name    string
	Density int // kg/m³
}

// The entries of DefaultMaterials.
const (
	Granite Material = iota
	Soil
	Obsidian
	Featherwood
	Oak
	Iron
	Platinum
	Flesh
	Gravel // of a planned riverbed
	Silt   // and of its floodplain
)

// DefaultMaterials returns a new table of the built-in materials, for a game to change or extend.
func DefaultMaterials() []MaterialDef {
	return []MaterialDef{
		Granite:     {"granite", 2600},
		Soil:        {"soil", 1500},
		Obsidian:    {"obsidian", 2400},
		Featherwood: {"featherwood", 100},
		Oak:         {"oak", 700},
		Iron:        {"iron", 7850},
		Platinum:    {"platinum", 21400},
		Flesh:       {"flesh", 1050},
		Gravel:      {"gravel", 1800},
		Silt:        {"silt", 1400},
	}
}

// Material returns one entry of the table, and whether there is one.
func (g *Grid) Material(material Material) (MaterialDef, bool) {
	if int(material) >= len(g.config.Materials) {
		return MaterialDef{}, false
	}
	return g.config.Materials[material], true
}

// MaterialNamed finds a material by its name, in any letter case.
func (g *Grid) MaterialNamed(name string) (Material, error) {
	return space.Lookup[Material](name, "material", g.materialNames)
}
