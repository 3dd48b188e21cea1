package pack

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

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
func (p *upgradePlan) listLost(resource string, original *jsontree.Node, lost []jsontree.Member) {
	for _, m := range lost {
		value := excerpt(string(m.Value.Compact()))
		message := fmt.Sprintf("the key %q has no place in the new form; it held %s", excerpt(m.Key), value)
		p.report.Dropped = append(p.report.Dropped, itemAt(m.Place, resource, message))
	}
	for _, place := range original.Place.Source.Asides {
		text := place.Source.Text[place.Offset:]
		text = text[:min(len(text), utf8.UTFMax*maxQuoted)]
		line, _, _ := strings.Cut(string(text), "\n")
		message := "26.3 allows no comment or stray text in JSON: " + excerpt(strings.TrimSpace(line))
		p.report.Dropped = append(p.report.Dropped, itemAt(place, resource, message))
	}
}

// listDropped reports each file that the new pack has nothing of, unless it is
// reported already: as refused, or as part of an overlay for other versions.
func (p *upgradePlan) listDropped(paths []string, omitted []datapack.Omission) {
	used := map[string]bool{}
	for _, file := range p.files {
		used[file.from] = true
	}
	refused := map[string]bool{}
	for _, item := range p.report.Refused {
		refused[item.File] = true
	}
	for _, path := range paths {
		top, _, _ := strings.Cut(path, "/")
		name := p.old.Describe(path)
		if !used[path] && !refused[name] && !slices.Contains(p.report.DroppedOverlays, top) {
			const reason = "another file takes its place, from an overlay or from the upgrade"
			omitted = append(omitted, datapack.Omission{Name: name, Reason: reason})
		}
	}
	for _, o := range omitted {
		p.report.Dropped = append(p.report.Dropped, Item{File: o.Name, Message: o.Reason})
	}
}
