package pack

import (
	"fmt"
	"maps"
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
func (r *UpgradeReport) listLost(resource string, original *jsontree.Node, lost []jsontree.Member) {
	for _, m := range lost {
		value := excerpt(string(m.Value.Compact()))
		message := fmt.Sprintf("the key %q has no place in the new form; it held %s", excerpt(m.Key), value)
		r.Dropped = append(r.Dropped, itemAt(m.Place, resource, message))
	}
	for _, place := range original.Place.Source.Asides {
		text := place.Source.Text[place.Offset:]
		text = text[:min(len(text), utf8.UTFMax*maxQuoted)]
		line, _, _ := strings.Cut(string(text), "\n")
		message := "a rewritten file keeps no comment or stray text: " + excerpt(strings.TrimSpace(line))
		r.Dropped = append(r.Dropped, itemAt(place, resource, message))
	}
}

// listDropped reports each file that the new pack has nothing of, unless it is
// reported already: as refused, or as part of an overlay for other versions.
func (c *convertedPack) listDropped(plans []*upgradePlan) error {
	paths, omitted, err := c.old.Paths()
	used := map[string]bool{metaFile: true}
	for _, p := range plans {
		maps.Copy(used, p.used)
	}
	for _, path := range paths {
		top, _, _ := strings.Cut(path, "/")
		name := c.old.Describe(path)
		if !used[path] && !slices.Contains(c.report.DroppedOverlays, top) {
			const reason = "another file takes its place, from an overlay or from the upgrade"
			omitted = append(omitted, datapack.Omission{Name: name, Reason: reason})
		}
	}
	for _, o := range omitted {
		c.report.Dropped = append(c.report.Dropped, Item{File: o.Name, Message: o.Reason})
	}
	return err
}

// stillLost leaves out the members that 26.3 has no place for, but that the written file has kept.
func stillLost(lost []jsontree.Member, written *jsontree.Node) []jsontree.Member {
	if written == nil {
		return lost
	}
	for n := range written.All() {
		for _, kept := range n.Members {
			lost = slices.DeleteFunc(lost, func(m jsontree.Member) bool { return m.Place == kept.Place })
		}
	}
	return lost
}
