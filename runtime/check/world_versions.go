package check

import (
	"fmt"
	"slices"
	"strings"

	"hzsh/worldgen/codec"
	"hzsh/worldgen/datapack"
	"hzsh/worldgen/dated"
	"hzsh/worldgen/jsontree"
	"hzsh/worldgen/mod"
	"hzsh/worldgen/resource"
	"hzsh/worldgen/upgrade"
)

// readDated decodes a part of a file as the versions that its pack declares would, and reports what they make of it.
func readDated[T any](w *worldCheck, file *datapack.File, n *jsontree.Node) T {
	pack := file.Pack
	source := dated.File{ID: file.ID, Root: n, WrittenFor: pack.WrittenFor, HasMods: w.registry.Modded()}
	source.Lowest, source.Highest = possibleReleases(file)
	value, verdict := dated.Read[T](worldSchema, trustingResolver{w.registry, w, pack}, source)
	if !slices.Contains(w.packs(), pack) {
		return value
	}
	w.reportVerdict(file, verdict)
	isAsDeclared := source.Lowest == file.FirstFormat() && source.Highest == pack.Format && !pack.Inferred
	if isAsDeclared && w.authored[file] && len(verdict.Errors) == 0 {
		w.reportOutdated(file, verdict.Partial)
	}
	return value
}

// possibleReleases bounds the releases that may be meant to read a file. A snapshot
// has the rules of the release before it or of the one after.
func possibleReleases(file *datapack.File) (lowest, highest upgrade.Format) {
	pack, first := file.Pack, file.FirstFormat()
	lowest, highest = upgrade.Oldest, upgrade.Current
	if pack.Inferred && !pack.Vanilla {
		return lowest, highest
	}
	for _, release := range upgrade.Releases {
		if release.Format <= first {
			lowest = release.Format
		}
		if release.Format >= pack.Format {
			highest = min(highest, release.Format)
		}
	}
	return lowest, highest
}

func (w *worldCheck) reportVerdict(file *datapack.File, verdict dated.Verdict) {
	for _, p := range w.unreported(verdict.Errors) {
		w.reportProblem(p, Error)
	}
	if !w.authored[file] {
		return
	}
	for _, p := range w.unreported(verdict.Warnings) {
		w.reportProblem(p, Warning)
		// A loader's form of a set is of another namespace too, but is read in full.
		if p.Modded && p.Code == codec.UnknownType && !mod.IsLoaderID(textAt(file, p.Place)) {
			w.partlyRead[file] = true
		}
	}
	for _, p := range w.unreported(verdict.Forgiven) {
		severity := Warning
		if p.Code == codec.UnknownID && w.mayBeProvided(file.Pack, textAt(file, p.Place)) {
			severity = Note
		}
		w.add(w.findingOf(p, severity))
	}
}

func (w *worldCheck) unreported(problems codec.Problems) codec.Problems {
	isRepeat := func(p *codec.Problem) bool { return w.reported[p.Place] && !p.MissingField }
	return slices.DeleteFunc(slices.Clone(problems), isRepeat)
}

// reportOutdated tells of the gravest thing that only some declared versions refuse or
// ignore. One such finding is enough for a file, since the cure is the same for all.
func (w *worldCheck) reportOutdated(file *datapack.File, partial []dated.Partial) {
	pack := file.Pack
	saidBefore := func(f Finding) bool { return f.Code == outdated && f.File == file.Name() }
	if len(partial) == 0 || slices.ContainsFunc(w.findings, saidBefore) {
		return
	}
	p := partial[max(0, slices.IndexFunc(partial, func(p dated.Partial) bool { return p.Refused }))]
	message := fmt.Sprintf("%s; the pack declares %s to %s", p.Message, pack.Lowest.Version(), pack.Format.Version())
	if p.Refused {
		message += ", and " + p.Format.Version() + " refuses the file"
	} else if len(partial) > 1 {
		var keys []string
		for _, other := range partial[1:] {
			keys = append(keys, other.UnknownKey)
		}
		message += "\nthe later versions also ignore " + strings.Join(resource.Distinct(keys), ", ")
	}
	fix := "add an overlay for the later versions, or lower the declared format"
	if !p.Lasts {
		fix = "add an overlay for the earlier versions, or raise the lowest declared format"
	}
	w.add(w.at(p.Place, Warning, outdated, message, fix))
}
