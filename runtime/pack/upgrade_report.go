package pack

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"hzsh/runtime/console"
	"hzsh/worldgen/datapack"
	"hzsh/worldgen/jsontree"
	"hzsh/worldgen/resource"
	"hzsh/worldgen/upgrade"
)

// An UpgradeReport says what an upgrade did, and what is left to do.
type UpgradeReport struct {
	Pack       string `json:"pack"`
	PackFormat int    `json:"pack_format"` // that it was upgraded from
	To         string `json:"to"`          // a release, or the first and the last with ".." between
	Out        string `json:"out"`
	Rewritten  int    `json:"rewritten"` // files, pack.mcmeta, the Added ones and the Copies among them
	Copied     int    `json:"copied"`    // files, byte for byte

	Added           []string `json:"added"`            // paths of vanilla's files that the pack now overrides too
	Copies          []string `json:"density_copies"`   // paths of the density functions that some noise settings need their own copy of
	DroppedOverlays []string `json:"dropped_overlays"` // being for other versions

	Refused    []Item `json:"refused"`     // files that were left out
	NeedsHuman []Item `json:"needs_human"` // what was dropped or guessed
	MayDiffer  []Item `json:"may_differ"`  // features whose blocks may not be those of the old version
	Dropped    []Item `json:"dropped"`     // keys, comments and files that the new pack lacks
	NotCovered []Gap  `json:"not_covered"`
	LoadErrors []Item `json:"load_errors"` // why the game would refuse the new pack, with their places in that

	from string // the release that it was upgraded from
}

// An Item is a remark on one resource. Its place is in the original pack.
type Item struct {
	Resource string `json:"resource"`
	File     string `json:"file"`
	Line     int    `json:"line"`
	Column   int    `json:"column"`
	Message  string `json:"message"`
	Fix      string `json:"fix,omitempty"`
}

// A Gap is a kind of data that the pack has and that was not upgraded, or only in part.
type Gap struct {
	Folder string `json:"folder"` // under data/<namespace>/
	Files  int    `json:"files"`
	Detail string `json:"detail,omitempty"`
}

// newUpgradeReport has empty lists, so that JSON shows no null.
func newUpgradeReport(pack *datapack.Pack, to Versions) UpgradeReport {
	return UpgradeReport{
		Pack: pack.Name, PackFormat: int(pack.WrittenFor), Added: []string{}, Copies: []string{}, DroppedOverlays: []string{},
		Refused: []Item{}, NeedsHuman: []Item{}, MayDiffer: []Item{}, Dropped: []Item{}, NotCovered: []Gap{},
		LoadErrors: []Item{}, To: to.String(), from: pack.Version(),
	}
}

func itemAt(place jsontree.Place, resource, message string) Item {
	item := Item{Resource: resource, File: place.File(), Message: message}
	item.Line, item.Column = place.LineColumn()
	return item
}

func (r *UpgradeReport) add(resource string, note upgrade.Note) {
	item := itemAt(note.Place, resource, note.Message)
	item.Fix = note.Fix
	switch note.Kind {
	case upgrade.Unwritable, upgrade.Refused:
		r.Refused = append(r.Refused, item)
	case upgrade.Differs:
		r.MayDiffer = append(r.MayDiffer, item)
	case upgrade.Ignored:
		item.Fix = "" // it is gone already
		r.Dropped = append(r.Dropped, item)
	default:
		r.NeedsHuman = append(r.NeedsHuman, item)
	}
}

// removeRepeats leaves once what was said for each of several versions or overlays.
func (r *UpgradeReport) removeRepeats() {
	for _, items := range []*[]Item{&r.Refused, &r.NeedsHuman, &r.MayDiffer, &r.Dropped} {
		*items = append([]Item{}, resource.Distinct(*items)...)
	}
	r.Added = append([]string{}, resource.Distinct(r.Added)...)
	r.Copies = append([]string{}, resource.Distinct(r.Copies)...)
}

// Failed reports whether the new pack lacks a file, or would not load.
func (r UpgradeReport) Failed() bool { return len(r.Refused)+len(r.LoadErrors) > 0 }

// forWrite starts the report of a Write whose conversions this reports.
func (r UpgradeReport) forWrite(versions Versions) WriteReport {
	r.removeRepeats()
	report := WriteReport{Versions: versions, Notes: lines(r.NeedsHuman)}
	grouped := byMessage(r.MayDiffer)
	for pair := range slices.Chunk(grouped, 2) {
		report.Notes = append(report.Notes, pair[0]+" "+strings.TrimSpace(pair[1]))
	}
	return report
}

// Render returns the report as text, with what matters most at the end.
func (r UpgradeReport) Render(screen console.Screen) string {
	var text strings.Builder
	section := func(title string, lines []string) {
		if len(lines) > 0 {
			fmt.Fprintln(&text, screen.Paint(title, console.Bold))
			for _, line := range lines {
				fmt.Fprintln(&text, " ", console.Safe(line))
			}
			fmt.Fprintln(&text)
		}
	}
	section("Added, so that vanilla's placed features follow the pack's patches:", r.Added)
	section("Added, for noise settings that need a density function with other cells or noises, or by an id:", r.Copies)
	section("Overlays dropped, being for other versions:", r.DroppedOverlays)
	section("Dropped, and found only in the old pack:", lines(r.Dropped))
	section("Blocks may differ from those of the old version:", byMessage(r.MayDiffer))
	section("Not covered, and to be brought up to date by hand:", lines(r.NotCovered))
	section("Needs a human:", lines(r.NeedsHuman))
	section("Refused, and left out of the new pack:", lines(r.Refused))
	section("The game would not load the new pack:", lines(r.LoadErrors))
	summary := fmt.Sprintf("Upgraded %s from %s to %s in %s: %d rewritten, %d copied.",
		r.Pack, r.from, r.To, r.Out, r.Rewritten, r.Copied)
	fmt.Fprintln(&text, console.Safe(summary))
	return text.String()
}

func lines[T fmt.Stringer](items []T) []string {
	var all []string
	for _, item := range items {
		all = append(all, item.String())
	}
	return all
}

// byMessage says each message once, with the resources that it is about.
func byMessage(items []Item) []string {
	resources := map[string][]string{}
	for _, item := range items {
		resources[item.Message] = append(resources[item.Message], item.Resource)
	}
	var all []string
	for _, message := range slices.Sorted(maps.Keys(resources)) {
		all = append(all, message+":", "  "+strings.Join(resources[message], ", "))
	}
	return all
}

func (i Item) String() string {
	if i.Resource == "" {
		return i.File + ": " + i.Message
	}
	text := i.Resource + ": " + i.Message
	if i.File != "" {
		text = fmt.Sprintf("%s:%d:%d: %s", i.File, i.Line, i.Column, text)
	}
	if i.Fix != "" {
		text += "; " + i.Fix
	}
	return text
}

func (g Gap) String() string {
	return fmt.Sprintf("%s (%d): %s", g.Folder, g.Files, cmp.Or(g.Detail, "copied as it is"))
}
