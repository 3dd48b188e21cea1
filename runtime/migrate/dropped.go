package migrate

import (
	"fmt"
	"slices"
	"strings"

	"hzsh/worldgen/datapack"
	"hzsh/worldgen/jsontree"
)

// maxQuoted bounds the characters that the report quotes of one thing.
const maxQuoted = 160

func excerpt(text string) string {
	if runes := []rune(text); len(runes) > maxQuoted {
		return string(runes[:maxQuoted]) + "…"
	}
	return text
}

// listLost reports what a rewritten file no longer holds: some keys, and its comments.
func (p *plan) listLost(resource string, original *jsontree.Node, lost []jsontree.Member) {
	for _, m := range lost {
		message := fmt.Sprintf("the key %q has no place in the new form; it held %s", excerpt(m.Key), excerpt(string(m.Value.Compact())))
		p.report.Dropped = append(p.report.Dropped, itemAt(m.Place, resource, message))
	}
	for _, place := range original.Place.Source.Asides {
		line, _, _ := strings.Cut(string(place.Source.Text[place.Offset:min(place.Offset+4*maxQuoted, len(place.Source.Text))]), "\n")
		message := "26.3 allows no comment or stray text in JSON: " + excerpt(strings.TrimSpace(line))
		p.report.Dropped = append(p.report.Dropped, itemAt(place, resource, message))
	}
}

// listDropped reports each file that the new pack has nothing of, unless it is
// reported already: as refused, or as part of an overlay for other versions.
func (p *plan) listDropped(paths []string, omitted []datapack.Omission) {
	used, refused := map[string]bool{}, map[string]bool{}
	for _, o := range p.outputs {
		used[o.from] = true
	}
	for _, item := range p.report.Refused {
		refused[item.File] = true
	}
	for _, path := range paths {
		top, _, _ := strings.Cut(path, "/")
		name := p.pack.Describe(path)
		if !used[path] && !refused[name] && !slices.Contains(p.report.DroppedOverlays, top) {
			omitted = append(omitted, datapack.Omission{Name: name, Reason: "another file takes its place, from an overlay or from the upgrade"})
		}
	}
	for _, o := range omitted {
		p.report.Dropped = append(p.report.Dropped, Item{File: o.Name, Message: o.Reason})
	}
}
