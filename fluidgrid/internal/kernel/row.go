// Package kernel is the arithmetic of shallow-water flow on regular rows.
//
// It is written once, as ordinary Go for one face (face.go) and one cell
// (cell.go). The generator in gen inlines that code into loops over rows, as
// portable Go, AVX2 and AVX-512. Those two files therefore keep to what it
// translates: straight-line int32 code over the operations in ops.go.
package kernel

//go:generate go run -C gen . ..

// Width is the number of cells in a row.
const Width = 32

// Closed is the Bed of a cell whose four faces are shut.
const Closed = 1 << 24

// Irregular is the Brim of a cell whose wet faces are left to the caller.
const Irregular = -1

// Lanes holds one value for each cell of a row, at 1 to Width. The first and
// last are the halo: copies from the rows to the west and the east.
type Lanes [Width + 2]int32

// Row is a west-to-east run of cells. Each cell owns its east and south faces.
// Heights and flows are in mB; velocities and flows are positive to the east
// and to the south.
type Row struct {
	Level Lanes // height of the surface
	Bed   Lanes // height of the ground, or Closed
	Brim  Lanes // the highest Level that fits, or Irregular

	// What the fluid that last entered the cell adds to the velocity of each of its faces, times 1024.
	PullEast, PullSouth, PullWest, PullNorth Lanes

	VelocityEast, VelocitySouth Lanes // 1<<22 is a tile a sub-step
	FlowEast, FlowSouth         Lanes // moved in this sub-step

	Unrest Lanes // the most that crossed the cell's faces in one sub-step; the caller lowers it
}

// Marks is a bit for each cell of a row: bit i is the cell in lane i+1. A pass
// does the cells that are Due, and perhaps others, and renews their other bits.
type Marks struct {
	Due uint32

	HeldEast, HeldSouth uint32 // Advance left this face as it was, with no flow
	Accelerated         uint32 // Advance changed the velocity of a face
	Moved, Wet          uint32 // Apply moved fluid across a face, and left some in the cell
}

// Advance finds the velocity and flow of every face from the same old levels.
// The first and last of rows are the halo; marks has an entry for each of the others.
func Advance(f *Fluid, rows []Row, marks []Marks) { advance(f, rows, marks[:len(rows)-2]) }

// Apply moves the flows that Advance found. Rows and marks are as for Advance.
func Apply(rows []Row, marks []Marks) { apply(rows, marks[:len(rows)-2]) }
