package atlas

import (
	"fmt"
	"image"
	"image/color"
	"io"
	"math"
	"slices"
	"strings"

	"hzsh/runtime/chart"
	"hzsh/runtime/console"
	"hzsh/worldgen/resource"
	"hzsh/worldgen/world"
)

// This file turns a report into a chart.

var (
	white, black = rgb(0xffffff), rgb(0x000000)
	nothing      = chart.Spot{Color: rgb(0x23212b), Letter: ' '}
)

// Render draws the map as text that fits the screen. That of a feature ends with its nearest sites.
func (r *Report) Render(screen console.Screen) string {
	text := strings.Join(r.chart().Lines(screen), "\n") + "\n"
	if r.Feature != nil {
		text += "\n" + r.Feature.Render(screen)
	}
	return text
}

// WritePNG draws the map as a picture.
func (r *Report) WritePNG(w io.Writer) error { return r.chart().WritePNG(w) }

func (r *Report) chart() chart.Map {
	m := chart.Map{
		Title:   r.Title(),
		Caption: r.caption(),
		Corner:  image.Pt(int(r.Corner[0]), int(r.Corner[1])),
		Spacing: int(r.Spacing),
		Side:    int(r.Side),
	}
	switch r.Of {
	case Biomes:
		r.drawBiomes(&m)
		r.shade(&m, 8)
	case Heights:
		r.drawNumbers(&m)
		r.shade(&m, 12)
	case Density:
		r.drawNumbers(&m)
	case Feature:
		r.drawFaintBiomes(&m)
		r.shade(&m, 7)
		r.drawMarks(&m)
	}
	return m
}

// Title says what the map is of.
func (r *Report) Title() string {
	what := string(r.Of)
	if r.ID != "" {
		what = resource.Short(r.ID)
	}
	switch {
	case r.Y != nil:
		what += fmt.Sprint(" at y ", *r.Y)
	case r.Of == Biomes && !r.ceiling:
		what += " at the surface"
	case r.Of == Heights && r.ceiling:
		what += " of the top floor"
	}
	title := fmt.Sprintf("%s: %s, seed %d", what, resource.Short(r.Dimension), r.Seed)
	if r.Ground != "generated" && r.Of != Density {
		title += ", " + r.Ground + " ground"
	}
	return title
}

// Description says in words what the map shows, for someone who cannot see it.
func (r *Report) Description() string {
	const named = 5 // biomes
	description := "map of " + r.Title()
	for _, b := range r.Biomes[:min(len(r.Biomes), named)] {
		description += fmt.Sprintf("; %s %.0f%%", resource.Short(b.ID), 100*b.Share)
	}
	if r.Range != nil {
		description += fmt.Sprintf("; from %s to %s", chart.Number(r.Range.Min), chart.Number(r.Range.Max))
	}
	return description
}

func (r *Report) caption() string {
	samples := "every block"
	if r.Spacing > 1 {
		samples = fmt.Sprintf("a sample every %d blocks", r.Spacing)
	}
	caption := fmt.Sprintf("%s; %s; north is up", r.extent(), samples)
	isVoid := func(p patch) bool { return p.height == noGround && p.biome != world.Biome{} }
	hasVoid := func(row []patch) bool { return slices.ContainsFunc(row, isVoid) }
	if r.Of == Biomes && slices.ContainsFunc(r.patches, hasVoid) {
		caption += "; darker without ground"
	}
	return caption
}

func percent(share float64) string {
	if share > 0 && share < 0.0005 {
		return "<0.1%"
	}
	return fmt.Sprintf("%.1f%%", 100*share)
}

// shade lights the ground from the north-west, and the sea bed more faintly. Under a roof the
// floors jump about too much for that to show anything. Whole numbers keep the bytes alike on every CPU.
func (r *Report) shade(m *chart.Map, strength int) {
	const whole = 256
	if r.Y != nil || r.ceiling {
		return
	}
	// Land is less steep over a long way than over a short one, by about the root.
	run := int(math.Sqrt(float64(16 * r.Spacing)))
	for i := range m.Spots {
		x, z := i%m.Side, i/m.Side
		here := r.patches[z][x].height
		if here == noGround {
			if r.Of == Biomes {
				m.Spots[i].Color = chart.Blend(m.Spots[i].Color, nothing.Color, 1, 3)
			}
			continue
		}
		beside := func(dx, dz int) int {
			height := r.patches[min(max(z+dz, 0), m.Side-1)][min(max(x+dx, 0), m.Side-1)].height
			if height == noGround {
				return int(here)
			}
			return int(height)
		}
		light := (beside(1, 0) + beside(0, 1) - beside(-1, 0) - beside(0, -1)) * 4 * strength / run
		light = min(max(light, -7*strength), 5*strength)
		if here < r.seaLevel {
			light /= 3
		}
		if light > 0 {
			m.Spots[i].Color = chart.Blend(m.Spots[i].Color, white, light, whole)
		} else {
			m.Spots[i].Color = chart.Blend(m.Spots[i].Color, black, -light, whole)
		}
	}
}

// faded returns a colour that leaves the eye to what is drawn over it.
func faded(c color.RGBA) color.RGBA { return chart.Blend(c, white, 3, 5) }
