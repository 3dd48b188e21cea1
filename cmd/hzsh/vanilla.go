package main

import (
	"cmp"
	"fmt"
	"strings"

	"hzsh/cmd/hzsh/internal/fetch"
	"hzsh/cmd/hzsh/internal/progress"
	"hzsh/runtime/console"
	"hzsh/runtime/vanilla"
	"hzsh/runtime/workspace"
	"hzsh/worldgen/datapack"
	"hzsh/worldgen/hostfs"
	"hzsh/worldgen/upgrade"
)

type vanillaCmd struct {
	Show  vanillaShowCmd  `cmd:"" default:"withargs" help:"Say which game data is in use. This is the default."`
	Fetch vanillaFetchCmd `cmd:"" help:"Download the game's jar from Mojang into hzsh's cache."`
}

type vanillaShowCmd struct {
	gameFlags
	formatFlag
	jsonOutput[dataReport]
}

type dataReport struct {
	Vanilla  *layerReport  `json:"vanilla"` // null if there is only the built-in data
	Origin   string        `json:"origin"`
	Searched []string      `json:"searched"`
	Packs    []layerReport `json:"packs"`
}

type layerReport struct {
	Path           string   `json:"path"`
	PackFormat     int      `json:"pack_format"`
	Version        string   `json:"version"`
	Overlays       []string `json:"overlays"`
	Features       int      `json:"features"`
	PlacedFeatures int      `json:"placed_features"`
	Biomes         int      `json:"biomes"`
}

func (c *vanillaShowCmd) Run(a *app) error {
	registry, err := workspace.New(c.options(a)).Registry()
	if err != nil {
		return err
	}
	game, err := vanilla.Find(hostfs.Disk, c.Vanilla)
	if err != nil {
		return err
	}
	report := dataReport{Origin: string(game.Origin), Searched: []string{}, Packs: []layerReport{}}
	if game.Origin == "" {
		for _, candidate := range vanilla.Candidates(vanilla.Version) {
			report.Searched = append(report.Searched, candidate.Path)
		}
	}
	for _, pack := range registry.Packs() {
		if layer := describeLayer(pack); pack.Vanilla {
			report.Vanilla = &layer
		} else {
			report.Packs = append(report.Packs, layer)
		}
	}
	if c.wantsJSON() {
		return c.writeJSON(a.stdout, report)
	}
	report.print(a)
	return nil
}

func describeLayer(pack *datapack.Pack) layerReport {
	return layerReport{
		Path:           pack.Name,
		PackFormat:     int(pack.Format),
		Version:        pack.Format.Version(),
		Overlays:       append([]string{}, pack.Overlays...),
		Features:       len(pack.IDs(datapack.Features)),
		PlacedFeatures: len(pack.IDs(datapack.PlacedFeatures)),
		Biomes:         len(pack.IDs(datapack.Biomes)),
	}
}

func (r dataReport) print(a *app) {
	switch {
	case r.Vanilla != nil:
		fmt.Fprintf(a.stdout, "Game data (%s): %s", r.Origin, r.Vanilla)
	case r.Origin != "":
		fmt.Fprintf(a.stdout, "No game data: %s turns it off.\n", r.Origin)
	default:
		fmt.Fprintln(a.stdout, "No game data: only the built-in blocks, tags and dimensions are in use. hzsh looked for")
		for _, path := range r.Searched {
			fmt.Fprintln(a.stdout, " ", console.Safe(path))
		}
		fmt.Fprintln(a.stdout, "Pass --vanilla PATH, set HZSH_VANILLA, or run: hzsh vanilla fetch")
	}
	for _, pack := range r.Packs {
		fmt.Fprint(a.stdout, "Pack: ", pack)
	}
}

func (l layerReport) String() string {
	text := fmt.Sprintf("%s\n  format %d (%s); features %d, placed features %d, biomes %d\n",
		console.Safe(l.Path), l.PackFormat, l.Version, l.Features, l.PlacedFeatures, l.Biomes)
	if len(l.Overlays) > 0 {
		text += "  overlays " + strings.Join(l.Overlays, ", ") + "\n"
	}
	return text
}

type vanillaFetchCmd struct {
	Versions []string `arg:"" optional:"" name:"version" help:"The releases to download, from 1.20 on (default: 26.3)."`
	Manifest string   `placeholder:"URL" help:"The version manifest to follow (default: Mojang's)."`
}

func (c *vanillaFetchCmd) Run(a *app) error {
	releases := c.Versions
	if len(releases) == 0 {
		releases = []string{vanilla.Version}
	}
	for _, release := range releases {
		if _, err := upgrade.ParseRelease(release); err != nil {
			return err
		}
	}
	for _, release := range releases {
		if err := c.fetch(a, release); err != nil {
			return err
		}
	}
	return nil
}

func (c *vanillaFetchCmd) fetch(a *app, release string) error {
	path, err := vanilla.CachePath(release)
	if err != nil {
		return err
	}
	setBar, clearBar := progress.StartDownload(a.stderr, "Minecraft "+release)
	download, err := fetch.Jar(a.ctx, cmp.Or(c.Manifest, fetch.MojangManifest), release, path, setBar)
	clearBar()
	if err != nil {
		return failure{err}
	}
	outcome := "Saved"
	if download.Reused {
		outcome = "Already have"
	}
	fmt.Fprintf(a.stdout, "%s Minecraft %s (%d bytes, SHA-1 %s) at %s\n",
		outcome, release, download.Size, download.SHA1, console.Safe(path))
	return nil
}
