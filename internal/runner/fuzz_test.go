package runner

import "testing"

// The words that name an accepted task are among its words.
func FuzzEntry(f *testing.F) {
	for _, text := range []string{"npm run test:*", "uv run -q python -m pytest -xk a", "make -C a -j4 test X=1", "dotnet test /p:A=b", "pnpm -s exec tsc -- -p a", "a -=", "dotnet test -:"} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		job, err := Entry(text)
		if err != nil {
			return
		}
		if len(job.Words) == 0 || job.Named > len(job.Words) {
			t.Fatalf("%d of %d words name the task", job.Named, len(job.Words))
		}
		Suggest(job)
	})
}
