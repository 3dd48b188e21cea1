package count

import (
	"fmt"
	"io"
	"strings"

	"hzsh/runtime/census"
	"hzsh/runtime/chart"
	"hzsh/runtime/console"
)

// A Report is what a save or a file holds.
type Report struct {
	census.Figures
	Kind      Kind     `json:"kind"`
	Dimension string   `json:"dimension,omitzero"` // absent for a structure, and for region files on their own
	Biomes    []string `json:"biomes,omitzero"`    // the only ones that were counted
	Skipped
	Stopped string `json:"stopped,omitzero"` // why not all of the chunks were read

	onlySome bool // of the blocks were counted
}

// Skipped is the chunks that were not counted.
type Skipped struct {
	Unfinished     int64    `json:"unfinished"`
	InOtherBiomes  int64    `json:"in_other_biomes,omitzero"`
	Damaged        int64    `json:"damaged"`                  // or older than 1.18
	DamagedRegions int64    `json:"damaged_regions,omitzero"` // files, whose chunks cannot even be listed
	Damage         []string `json:"damage,omitzero"`          // what is wrong with the first few of either
}

func (s *Skipped) describe(damage ...string) {
	const most = 5
	s.Damage = append(s.Damage, damage[:min(len(damage), most-len(s.Damage))]...)
}

func (s *Skipped) add(more Skipped) {
	s.Unfinished += more.Unfinished
	s.InOtherBiomes += more.InOtherBiomes
	s.Damaged += more.Damaged
	s.describe(more.Damage...)
}

// lines gives a sentence, and then a line for each damage that is described. They are safe to print.
func (s Skipped) lines() []string {
	var parts []string
	add := func(n int64, noun, ending string) {
		if n > 0 {
			parts = append(parts, console.Thousands(console.Plural(n, noun))+ending)
		}
	}
	add(s.Unfinished, "chunk", " that the game has not finished")
	add(s.InOtherBiomes, "chunk", " of other biomes")
	add(s.Damaged, "chunk", " that cannot be read")
	add(s.DamagedRegions, "region file", " that cannot be read")
	if len(parts) == 0 {
		return nil
	}
	lines := []string{"Left out " + console.Listed(parts, len(parts)) + "."}
	for _, damage := range s.Damage {
		lines = append(lines, "  "+console.Safe(damage))
	}
	if more := s.Damaged + s.DamagedRegions - int64(len(s.Damage)); more > 0 {
		lines = append(lines, fmt.Sprintf("  … and %s more", census.Whole(more)))
	}
	return lines
}

func (p *Plan) report(sum batch, stopped error) *Report {
	r := &Report{
		Figures:   sum.tally.Figures(p.filter.blocks),
		Kind:      p.source.kind,
		Dimension: p.source.dimension.Name,
		Skipped:   sum.Skipped,
		onlySome:  p.filter.blocks != nil,
	}
	for _, b := range p.filter.biomes {
		r.Biomes = append(r.Biomes, b.String())
	}
	if stopped != nil {
		r.Stopped = stopped.Error()
	}
	return r
}

// Render returns the report as tables and a chart.
func (r *Report) Render(screen console.Screen) string {
	text := screen.Paint(r.headline(), console.Bold) + "\n"
	if r.soughtByMiners() {
		text += r.BestText()
	}
	text += r.BlockTable(screen) + r.BiomeTable(screen)
	if heights := r.heightChart(24); heights != nil {
		text += chart.Text(screen, heights)
	}
	if remarks := r.remarks(); len(remarks) > 0 {
		text += "\n" + strings.Join(remarks, "\n") + "\n"
	}
	return text
}

// soughtByMiners reports whether the blocks' share of those mined means anything. With all
// the blocks counted it is always the whole, and nobody mines a structure by levels.
func (r *Report) soughtByMiners() bool { return r.onlySome && r.Kind != Structure }

// heightChart is nil if no block was found.
func (r *Report) heightChart(rows int) chart.Chart {
	heights := r.HeightChart(rows)
	if bars, ok := heights.(chart.Bars); ok && !r.soughtByMiners() {
		bars.Series = bars.Series[:1]
		return bars
	}
	return heights
}

func (r *Report) headline() string {
	blocks := console.Thousands(console.Plural(r.All.Total, "block"))
	chunks := console.Thousands(console.Plural(r.Chunks, "chunk"))
	if r.Stopped != "" {
		chunks = "the first " + chunks
	}
	if r.Kind == Structure {
		return blocks + " in " + chunks
	}
	if r.Dimension != "" {
		chunks += " of " + console.ShortID(r.Dimension)
	}
	return fmt.Sprintf("%s in %s: %s a chunk", blocks, chunks, chart.Number(r.All.PerChunk))
}

func (r *Report) remarks() (remarks []string) {
	if len(r.Biomes) > 0 {
		var names []string
		for _, id := range r.Biomes {
			names = append(names, console.ShortID(id))
		}
		remarks = append(remarks, fmt.Sprintf("Only the blocks in %s were counted, though a chunk counts whole if it has any cell there.",
			console.Listed(names, 4)))
	}
	if r.Kind == WorldFile {
		remarks = append(remarks, "A world file stores only the chunks that were changed, and only those were counted.")
	}
	return append(remarks, r.Skipped.lines()...)
}

// WritePNG draws the blocks by height.
func (r *Report) WritePNG(w io.Writer) error {
	heights := r.heightChart(48)
	if heights == nil {
		return chart.WritePNG(w, r.headline())
	}
	return chart.WritePNG(w, r.headline(), []chart.Chart{heights})
}

// WriteCSV writes a row for each y that has any of the blocks.
func (r *Report) WriteCSV(w io.Writer) error { return r.Figures.WriteCSV(w) }
