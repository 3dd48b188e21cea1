package render

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"hzsh/runtime/console"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/resource"
)

// A Drawing is what to draw, and how.
type Drawing struct {
	Options  Options
	Subjects []Subject // several make a contact sheet
}

// WritePNG writes the drawing as WriteFile would, but at a size in pixels, or with 0 the usual one.
func (d Drawing) WritePNG(ctx context.Context, w io.Writer, size int) error {
	d.Options.Size = size
	return writePNG(ctx, w, d.Options, d.Subjects...)
}

// Description says in words what the drawing shows, for someone who cannot see it.
func (d Drawing) Description() string {
	const named = 4 // kinds of block
	s := d.Subjects[0]
	title := console.Safe(resource.Short(s.Title))
	if len(d.Subjects) > 1 {
		return fmt.Sprintf("%s of %d pictures", title, len(d.Subjects))
	}
	if s.Run == nil {
		return title + ": " + d.Options.framing()
	}
	if s.Run.What == nil {
		return title
	}
	counts := map[string]int{}
	for _, change := range s.Run.Changes() {
		counts[resource.Short(change.After.Block().Name())]++
	}
	names := slices.SortedFunc(maps.Keys(counts), func(a, b string) int { return cmp.Or(counts[b]-counts[a], cmp.Compare(a, b)) })
	var parts []string
	for _, name := range names[:min(len(names), named)] {
		parts = append(parts, fmt.Sprint(counts[name], " ", console.Safe(name)))
	}
	return title + ": " + cmp.Or(strings.Join(parts, ", "), "nothing changed")
}

// framing says as much of a picture's view and box as the options settle.
func (o Options) framing() string {
	text := o.View.direction(o.Turn)
	if o.Box == nil {
		return text
	}
	var spans []string
	for _, axis := range []geom.Axis{geom.X, geom.Y, geom.Z} {
		if axis.String() != o.View.name { // a slice has one level along its own axis
			spans = append(spans, fmt.Sprintf("%v %d..%d", axis, o.Box.Min.Along(axis), o.Box.Max.Along(axis)))
		}
	}
	return text + ", " + strings.Join(spans, ", ")
}
