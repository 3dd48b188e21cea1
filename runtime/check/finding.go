package check

import (
	"cmp"
	"slices"

	"hzsh/worldgen/codec"
	"hzsh/worldgen/datapack"
	"hzsh/worldgen/jsontree"
)

// A Severity says how much a finding matters.
type Severity string

// The severities.
const (
	Error   Severity = "error"   // the game refuses the pack, or crashes
	Warning Severity = "warning" // very likely a mistake
	Note    Severity = "note"    // worth knowing, and nobody's fault
)

// rank is lower for the graver.
func (s Severity) rank() int { return slices.Index([]Severity{Error, Warning, Note}, s) }

// The codes of this package's own checks. Decoding and loading have the others.
const (
	outdated           codec.Code = "outdated"
	noGameData         codec.Code = "no-game-data"
	orderCycle         codec.Code = "order-cycle"
	orderDuplicate     codec.Code = "order-duplicate"
	farWrite           codec.Code = "far-write"
	farQuery           codec.Code = "far-query"
	biomeFilterNested  codec.Code = "biome-filter-nested"
	biomeFilterEarly   codec.Code = "biome-filter-early"
	biomeFilterMissing codec.Code = "biome-filter-missing"
	noSpread           codec.Code = "no-spread"
	stackedPositions   codec.Code = "stacked-positions"
	emptyHeight        codec.Code = "empty-height"
	placesNothing      codec.Code = "places-nothing"
	costly             codec.Code = "costly"
	leavesDecay        codec.Code = "leaves-decay"
	treeUngrounded     codec.Code = "tree-ungrounded"
	cannotSurvive      codec.Code = "cannot-survive"
	heightMismatch     codec.Code = "height-mismatch"
	structureUnused    codec.Code = "structure-unused"
	structureEmpty     codec.Code = "structure-empty"
	jigsawDeadEnd      codec.Code = "jigsaw-dead-end"
	exclusionCycle     codec.Code = "exclusion-cycle"
	shadowed           codec.Code = "shadowed"
	deadOverride       codec.Code = "dead-override"
	unused             codec.Code = "unused"
	biomeUnused        codec.Code = "biome-unused"
	duplicateKey       codec.Code = "duplicate-key"
	nothingRead        codec.Code = "nothing-read"
)

var codes = []codec.Code{
	codec.Syntax, codec.InvalidValue, codec.UnknownType, codec.UnknownField, duplicateKey, codec.OverLimit, nothingRead,
	codec.UnknownID, codec.WrongRegistry, codec.ReferenceCycle, noGameData, outdated, datapack.Upgraded,
	orderCycle, orderDuplicate, farWrite, farQuery, biomeFilterNested, biomeFilterEarly, biomeFilterMissing,
	noSpread, stackedPositions, emptyHeight, placesNothing, costly, leavesDecay, treeUngrounded, cannotSurvive,
	heightMismatch, structureUnused, structureEmpty, jigsawDeadEnd, exclusionCycle,
	shadowed, deadOverride, datapack.IgnoredFolder, unused, biomeUnused,
	datapack.Undecided, datapack.NotApplied,
}

// A Finding is one thing to say about a pack.
type Finding struct {
	Severity Severity   `json:"severity"`
	Code     codec.Code `json:"code"`
	Resource string     `json:"resource"` // an id, a #tag, or the name of a pack
	File     string     `json:"file"`     // or the pack, if no one file is at fault
	Line     int        `json:"line"`     // from 1; 0 if the finding is about the whole file
	Column   int        `json:"column"`
	Path     string     `json:"path"`    // within the file's JSON, such as features[9][0]
	Message  string     `json:"message"` // its first line stands alone
	Fix      string     `json:"fix"`     // may be empty

	place jsontree.Place
	pack  *datapack.Pack
}

// A Report is all the findings of one run, by pack, file and line.
type Report struct {
	Findings []Finding `json:"findings"`
	Errors   int       `json:"errors"`
	Warnings int       `json:"warnings"`
	Notes    int       `json:"notes"`
	Silenced int       `json:"silenced"`

	FilesRead int   `json:"files_read"` // of the packs that were asked about
	NotRead   []Gap `json:"not_read"`
}

// A Gap is a part of a pack that a report says nothing of.
type Gap struct {
	What string `json:"what"`
	Why  string `json:"why"`
}

// Failed reports whether there is an error or, if strict, a warning.
func (r Report) Failed(strict bool) bool { return r.Errors > 0 || strict && r.Warnings > 0 }

// makeReport sorts the findings, keeps each once, and leaves out the silenced.
func (c *checker) makeReport(silences []silence) Report {
	packs := c.registry.Packs()
	slices.SortStableFunc(c.findings, func(a, b Finding) int {
		return cmp.Or( // the first that differs decides
			cmp.Compare(slices.Index(packs, a.pack), slices.Index(packs, b.pack)),
			cmp.Compare(a.File, b.File),
			cmp.Compare(a.Line, b.Line),
			cmp.Compare(a.Column, b.Column),
			cmp.Compare(a.Severity.rank(), b.Severity.rank()),
		)
	})
	type identity struct {
		file, path, message string
		line                int
	}
	distinct := distinctBy(c.findings, func(f Finding) identity { return identity{f.File, f.Path, f.Message, f.Line} })
	report := Report{Findings: []Finding{}, FilesRead: c.filesRead, NotRead: append([]Gap{}, c.gaps...)}
	for _, f := range distinct {
		if slices.ContainsFunc(silences, func(s silence) bool { return s.covers(f) }) {
			report.Silenced++
		} else {
			report.add(f)
		}
	}
	return report
}

func (r *Report) add(f Finding) {
	r.Findings = append(r.Findings, f)
	switch f.Severity {
	case Error:
		r.Errors++
	case Warning:
		r.Warnings++
	case Note:
		r.Notes++
	}
}
