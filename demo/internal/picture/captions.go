package picture

import (
	"fmt"
	"image"
	"image/color"
	"sync"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"
)

// Captions is the text around the views.
type Captions struct {
	Title, Status string // top left and top right
	Tools         []string
	Tool          int    // the one to highlight
	Help          string // bottom right
	Detail        string // over the side view
}

const margin = 12

var typeface = sync.OnceValue(func() *opentype.Font {
	parsed, err := opentype.Parse(goregular.TTF)
	if err != nil {
		panic(err) // the font is compiled in
	}
	return parsed
})

func newFace() font.Face {
	face, err := opentype.NewFace(typeface(), &opentype.FaceOptions{Size: 15, DPI: 72, Hinting: font.HintingFull})
	if err != nil {
		panic(err)
	}
	return face
}

func (p *Painter) drawCaptions(c Captions) {
	const baseline = 23
	bottom := Height - barHeight + baseline
	p.write(c.Title, margin, baseline, text)
	p.write(c.Status, p.rightAligned(c.Status, Width), baseline, dimText)

	x := margin
	for i, tool := range c.Tools {
		colour := dimText
		if i == c.Tool {
			colour = highlight
		}
		x = p.write(tool, x, bottom, colour) + margin*3/2
	}
	p.write(c.Help, p.rightAligned(c.Help, Width), bottom, dimText)

	corner := p.side.area.Min.Add(image.Pt(margin, baseline-4))
	if p.top != nil {
		label := fmt.Sprintf("section at y = %d, top view from z = %d", p.side.y, p.top.level)
		p.write(label, p.rightAligned(label, p.side.area.Max.X), corner.Y, dimText)
	}
	p.write(c.Detail, corner.X, corner.Y, text)
}

func (p *Painter) rightAligned(line string, edge int) int {
	return edge - margin - font.MeasureString(p.face, line).Ceil()
}

// write draws a line of text, and returns the x at which it ends.
func (p *Painter) write(line string, x, y int, c color.RGBA) int {
	pen := font.Drawer{Dst: p.frame, Src: image.NewUniform(c), Face: p.face, Dot: fixed.P(x, y)}
	pen.DrawString(line)
	return pen.Dot.X.Ceil()
}
