package transcript

import (
	"path/filepath"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/rocheck/rocheck/internal/agents"
	"github.com/rocheck/rocheck/internal/files"
)

// gemini reads a message, which is written again whenever the status of one of
// its calls changes. No prompts are recorded.
func (s *session) gemini(line gjson.Result) outcome {
	if s.root == "" {
		s.root = geminiRoot(s.path)
	}
	result := recognised
	for _, tool := range line.Get("toolCalls").ForEach {
		if tool.Get("name").Str != "run_shell_command" {
			continue
		}
		refused, time := tool.Get("status").Str == "cancelled", kept(line.Get("timestamp"))
		if earlier := s.find(tool.Get("id")); earlier.Host != "" && earlier.time == time {
			earlier.Refused = refused
			continue
		}
		call := Record{Host: agents.Gemini.Name, Dir: kept(tool.Get("args.dir_path")), Refused: refused, id: kept(tool.Get("id")), time: time}
		call.Shell = s.shellOf(&agents.Gemini, "run_shell_command")
		result = max(result, s.begin(call, tool.Get("args.command")))
	}
	return result
}

// geminiRoot reads the file beside the chats folder, as the transcript has only a hash of the root.
func geminiRoot(path string) string {
	project, _, _ := strings.Cut(filepath.ToSlash(path), "/chats/")
	root, _ := files.Read(filepath.Join(project, ".project_root"), maxField) // without it the root is unknown
	return strings.TrimSpace(string(root))
}
