package main

import (
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"testing"

	"github.com/houserule-lang/houserule/cmd/internal/bundled"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"
)

func TestNewWorksOnAnyRuleset(t *testing.T) {
	folder := t.TempDir()
	require.NoError(t, os.CopyFS(filepath.Join(folder, "cookbook"), os.DirFS(repository+"/docs/cookbook")))
	t.Chdir(folder)
	writeFile(t, "empty.rules", "")
	writeFile(t, "odd one/taken.rules", `setting motto = "a {1} \"b\""
ladder steps { legendary: 1 }
rule loot = 1
sheet { inspired: number = 0 }
check feat { roll d6; success when total > 3; failure otherwise }
character "Old Tom" { inspired: 1 }`)
	cookbook, err := filepath.Glob("cookbook/*.rules")
	require.NoError(t, err)
	suggestion := regexp.MustCompile(`(?m)^#   `)
	for _, from := range append(append(bundled.Names(), "empty.rules", filepath.Join(folder, "odd one", "taken.rules")), cookbook...) {
		t.Run(filepath.Base(from), func(t *testing.T) {
			path := filepath.Join("odd one", "Zoë's {"+filepath.Base(from)+"}.rules")
			succeeds(t, "", "new", path, "--from", from)
			assert.Contains(t, succeeds(t, "", "test", path), "1 example passed")
			succeeds(t, "", "fmt", "--check", path)

			writeFile(t, path, suggestion.ReplaceAllString(readFile(t, path), ""))
			succeeds(t, "", "test", path)
		})
	}
}

func TestNewNeverOverwrites(t *testing.T) {
	t.Chdir(t.TempDir())
	writeFile(t, "ours.rules", "precious")
	assert.Equal(t, statusMistake, houserule(t, "", "new", "ours").status)
	assert.Equal(t, "precious", readFile(t, "ours.rules"))

	assert.Equal(t, statusMistake, houserule(t, "", "new", "more.rules", "--from", "ours.rules").status)
	assert.NoFileExists(t, "more.rules")
}

func TestFmtKeepsModeAndLinks(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("needs Unix modes and links")
	}
	t.Chdir(t.TempDir())
	writeFile(t, "real/a.rules", "rule  f=1")
	require.NoError(t, os.Chmod("real/a.rules", 0o640))
	require.NoError(t, os.Symlink("real/a.rules", "link.rules"))
	succeeds(t, "", "fmt", "link.rules")

	assert.Equal(t, "rule f = 1\n", readFile(t, "real/a.rules"))
	target, err := os.Readlink("link.rules")
	require.NoError(t, err)
	assert.Equal(t, "real/a.rules", target)
	info, err := os.Stat("real/a.rules")
	require.NoError(t, err)
	assert.Equal(t, os.FileMode(0o640), info.Mode())
	left, err := os.ReadDir("real")
	require.NoError(t, err)
	assert.Len(t, left, 1)
}

func TestPathsWorkAndErrorsKeepThem(t *testing.T) {
	folder := t.TempDir()
	writeFile(t, filepath.Join(folder, "base.rules"), "rule f = 41")
	writeFile(t, filepath.Join(folder, "house", "ours.rules"), "extends \"../base.rules\"\nrule g = f + 1")
	writeFile(t, filepath.Join(folder, "bad.rules"), "rule f = nothing")
	t.Chdir(filepath.Join(folder, "house"))
	for _, path := range []string{"ours.rules", "./ours.rules", "../house/ours.rules", filepath.Join(folder, "house", "ours.rules")} {
		assert.Equal(t, "42\n", succeeds(t, "", "roll", "-r", path, "g"), path)
	}
	for _, path := range []string{"../bad.rules", filepath.ToSlash(filepath.Join(folder, "bad.rules"))} {
		assert.Regexp(t, "^"+regexp.QuoteMeta(path)+":1:10: error", houserule(t, "", "test", path).stderr)
	}
}

func TestTextAsWindowsSavesIt(t *testing.T) {
	t.Chdir(t.TempDir())
	for name, encode := range map[string]func(string) (string, error){
		"UTF-8":     unicode.UTF8BOM.NewEncoder().String,
		"UTF-16 LE": unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String,
		"UTF-16 BE": unicode.UTF16(unicode.BigEndian, unicode.UseBOM).NewEncoder().String,
	} {
		rules, err := encode("rule größe = 3\r\n")
		require.NoError(t, err)
		lines, err := encode(":seed 1\r\nrule f {\r\n  größe + 1\r\n}\r\nf")
		require.NoError(t, err)
		writeFile(t, "a.rules", rules)
		assert.Equal(t, "4\n", succeeds(t, lines, "-r", "a.rules"), name)
		succeeds(t, "", "fmt", "a.rules")
		assert.Equal(t, "3\n", succeeds(t, "", "roll", "-r", "a.rules", "größe"), name)
	}
}

func TestChartsAreWrittenOnlyOnSuccess(t *testing.T) {
	t.Chdir(t.TempDir())
	succeeds(t, "", "odds", "--svg", "a.svg", "--csv", "a.csv", "d4")
	svg, csv := readFile(t, "a.svg"), readFile(t, "a.csv")
	assert.Contains(t, svg, "<svg")
	assert.Equal(t, 5, strings.Count(csv, "\n"))

	assert.Equal(t, statusMistake, houserule(t, "", "odds", "--svg", "a.svg", "--csv", "a.csv", "d4 +").status)
	assert.Equal(t, []string{svg, csv}, []string{readFile(t, "a.svg"), readFile(t, "a.csv")})
}
