#!/usr/bin/env bash
# The steps of the GitHub Action, one for each run. action.yml passes the inputs as ROCHECK_ variables.
# There is no set -u, since the bash of macOS takes an empty array for an unset one.
set -eo pipefail

readonly rocheck=$RUNNER_TEMP/rocheck
read -r -d '' -a paths <<<"$ROCHECK_PATHS" || true

fail() {
	echo "::error title=rocheck::$1"
	exit 2
}

# tell writes a line to the log and to the job's summary.
tell() {
	echo "$1"
	printf '%s\n\n' "$1" >>"$GITHUB_STEP_SUMMARY"
}

# find_go prints a go that can fetch the toolchain that rocheck needs, as it can since 1.21.
# GitHub's runners keep some that are not on PATH.
find_go() {
	local go
	for go in "$(command -v go)" "$RUNNER_TOOL_CACHE"/go/*/*/bin/go; do
		if [[ -x $go && $(unset GOROOT && GOTOOLCHAIN=local "$go" version) =~ go1\.([0-9]+) ]] && ((BASH_REMATCH[1] >= 21)); then
			echo "$go"
			return
		fi
	done
}

# wanted_base prints the revision to compare with, if there is one.
wanted_base() {
	if [[ -n $ROCHECK_BASE ]]; then
		echo "$ROCHECK_BASE"
	elif [[ $GITHUB_REF == refs/pull/*/merge && $(git rev-parse HEAD) == "$GITHUB_SHA" ]]; then
		# The event's base may be older than the one that was merged. A shallow clone has no HEAD^.
		git cat-file commit HEAD | awk '$1 == "parent" && !seen++ { print $2 }'
	else
		echo "$ROCHECK_EVENT_BASE"
	fi
}

# commit_of prints the commit that a revision names, and fetches it if the checkout lacks it.
commit_of() {
	local depth=()
	git rev-parse --quiet --verify --end-of-options "$1^{commit}" && return
	if [[ $(git rev-parse --is-shallow-repository) == true ]]; then depth=(--depth=1); fi
	git fetch --quiet --no-tags --no-recurse-submodules "${depth[@]}" -- origin "${1#origin/}" && git rev-parse --verify 'FETCH_HEAD^{commit}'
}

step_prepare() {
	local go base allow=false known='^[[:space:],]*((test|lint|diff)([[:space:],]+|$))+$'
	[[ $ROCHECK_CHECKS =~ $known ]] || fail 'The input checks takes one or more of test, lint and diff.'
	[[ $ROCHECK_ALLOW =~ ^(true|false)$ ]] || fail 'The input allow-loosening takes true or false.'
	if [[ $ROCHECK_ALLOW == true || $ROCHECK_LABELLED == true ]]; then allow=true; fi

	go=$(find_go)
	if [[ -z $go ]] && command -v go >/dev/null; then
		fail 'The Go of this job is older than 1.21, and cannot build rocheck. Give the action a job of its own.'
	fi

	if [[ $ROCHECK_CHECKS =~ lint|diff ]]; then base=$(wanted_base); fi
	if [[ -n $base ]]; then
		base=$(commit_of "$base") || fail 'Cannot fetch the base. Check the input base, or give actions/checkout fetch-depth: 0.'
	fi
	if [[ $GITHUB_EVENT_NAME == pull_request_target && $base == "$(git rev-parse HEAD)" ]]; then
		fail 'The checkout is the base itself, so no change would be seen. Run the action on pull_request.'
	fi
	printf '%s\n' "go=$go" "base=$base" "allow=$allow" >>"$GITHUB_OUTPUT"
}

# The job's own settings of Go are meant for its own code.
step_build() {
	unset GOROOT GOFLAGS GOOS GOARCH GOEXPERIMENT
	cd "$GITHUB_ACTION_PATH"
	CGO_ENABLED=0 GOWORK=off GOTOOLCHAIN=auto "${ROCHECK_GO:-go}" build -buildvcs=false -o "$rocheck" ./cmd/rocheck
}

step_test() {
	if [[ -z ${paths[*]}$ROCHECK_POLICY && $ROCHECK_CHECKS =~ lint|diff ]] && ! grep -qsw examples .rocheck.toml; then
		tell 'rocheck test is skipped: the input paths names no cases, and the policy has no examples.'
		return
	fi
	"$rocheck" test --format=github --profile="$ROCHECK_PROFILE" --policy="$ROCHECK_POLICY" --execute="$ROCHECK_EXECUTE" -- "${paths[@]}"
}

# in_checkout prints a path from the top of the checkout, and fails for one outside it, which no pull request can change.
in_checkout() {
	local name=${1#"$PWD"/}
	[[ $name != /* && $name != ../* ]] && echo "$name"
}

# A change must not accept its own rules, so unless it may loosen, the policies are read as the base has them.
step_lint() {
	local scratch file name policies=() status=0
	scratch=$(mktemp -d "$RUNNER_TEMP/rocheck-lint.XXXXXX")
	for file in .rocheck.toml "$ROCHECK_POLICY" "${paths[@]}"; do
		[[ $file == "$ROCHECK_POLICY" || $file == *.toml ]] || continue
		if [[ -n $ROCHECK_BASE && $ROCHECK_ALLOW != true ]] && name=$(in_checkout "$file"); then
			file=$scratch/base-${#policies[@]}.toml
			git cat-file blob "$ROCHECK_BASE:./$name" >"$file" 2>/dev/null || continue
		fi
		if [[ -f $file ]]; then policies+=(--policy="$file"); fi
	done
	# The runner's own rules, policy and records of trust take no part.
	env -i PATH="$PATH" HOME="$scratch" TMPDIR="$RUNNER_TEMP" GITHUB_STEP_SUMMARY="$GITHUB_STEP_SUMMARY" \
		"$rocheck" lint --format=github "${policies[@]}" || status=$?
	if ((status == 1)) && [[ -n $ROCHECK_BASE && $ROCHECK_ALLOW != true ]]; then
		tell 'Here rocheck trust plays no part. A rule that this change accepts counts once a reviewer lets the change loosen.'
	fi
	return "$status"
}

step_diff() {
	local file name policy inside=() status=0
	if [[ -z $ROCHECK_BASE ]]; then
		tell 'rocheck diff is skipped: this is no pull request, and the input base is empty.'
		return
	fi
	for file in "${paths[@]}"; do
		if name=$(in_checkout "$file"); then inside+=("$name"); fi
	done
	policy=$(in_checkout "$ROCHECK_POLICY") || policy=/dev/null
	"$rocheck" diff --format=github --base="$ROCHECK_BASE" --allow-loosening="$ROCHECK_ALLOW" \
		--profile="$ROCHECK_PROFILE" --policy="$policy" -- "${inside[@]}" || status=$?
	if ((status == 1)) && [[ -n $ROCHECK_LABEL ]]; then
		tell "On GitHub, a reviewer lets it through with the label \`$ROCHECK_LABEL\`."
	fi
	return "$status"
}

"step_$1"
