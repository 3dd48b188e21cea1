package mod

import (
	"regexp"
	"strings"
)

// Properties are the settings of a Gradle project.
type Properties map[string]string

// continuation is a backslash that joins a line to the next.
var continuation = regexp.MustCompile(`\\\n[ \t]*`)

// Read adds the lines of a gradle.properties file, which override what is there.
func (p Properties) Read(data []byte) {
	text := strings.NewReplacer("\ufeff", "", "\r\n", "\n", "\r", "\n").Replace(string(data))
	for line := range strings.Lines(continuation.ReplaceAllString(text, "")) {
		line = strings.TrimSpace(line)
		end := strings.IndexAny(line, "=:")
		if end > 0 && line[0] != '#' && line[0] != '!' {
			p[strings.TrimSpace(line[:end])] = strings.TrimSpace(line[end+1:])
		}
	}
}

// ReadCatalog takes the game's version from gradle/libs.versions.toml, if that has it.
func (p Properties) ReadCatalog(data []byte) {
	var catalog struct{ Versions struct{ Minecraft string } }
	_, err := decodeTOML("", data, &catalog)
	if err == nil && catalog.Versions.Minecraft != "" {
		p[gameVersionKeys[0]] = catalog.Versions.Minecraft
	}
}

// gameVersionKeys are the names that projects give to the version of the game, the usual one first.
var gameVersionKeys = []string{"minecraft_version", "minecraftVersion", "mc_version", "mcVersion", "deps.minecraft"}

// GameVersion returns the version of the game that the project is built for, or "".
func (p Properties) GameVersion() string {
	for _, key := range gameVersionKeys {
		if p[key] != "" {
			return p[key]
		}
	}
	return ""
}

var variable = regexp.MustCompile(`\$\{[^{}\n]*\}|\$[A-Za-z_]\w*`)

// maxValue bounds what one name may become, and so the size of a filled template.
const maxValue = 4 << 10

// Fill replaces each ${name} and $name in a manifest or a pack.mcmeta, as the build does.
// It leaves a name that it does not know, or whose value would end a string.
func (p Properties) Fill(template []byte) []byte {
	return variable.ReplaceAllFunc(template, func(written []byte) []byte {
		value, known := p[strings.Trim(string(written), "${} ")]
		if !known || len(value) > maxValue || strings.ContainsAny(value, `"\`) {
			return written
		}
		return []byte(value)
	})
}

// Unresolved stands for a name that only the build script or the loader knows. It is valid
// wherever a template has a name: in a string, as a number of JSON, and as a key of TOML.
const Unresolved = "0"

var braced = regexp.MustCompile(`\$\{[^{}\n]*\}`)

// Blank makes a template fit to parse, by putting Unresolved for each ${name} that is left in it.
func Blank(template []byte) []byte { return braced.ReplaceAllLiteral(template, []byte(Unresolved)) }
