package review

import (
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"path"
	"strings"

	"github.com/tidwall/gjson"
)

var (
	errRefused  = errors.New("the model refused to answer")
	errCutShort = errors.New("its answer was cut short")
)

// An api is one way of talking to a model. None sets a temperature, which some models reject.
type api struct {
	base, path string
	header     func(header http.Header, key string)
	request    func(config Config, document string) object
	answer     func(response gjson.Result) (string, error)
}

var apis = map[string]api{
	"openai":           {"https://api.openai.com/v1", "chat/completions", chatHeader, chatRequest, chatAnswer},
	"openai-responses": {"https://api.openai.com/v1", "responses", chatHeader, responsesRequest, responsesAnswer},
	"anthropic":        {"https://api.anthropic.com", "v1/messages", messagesHeader, messagesRequest, messagesAnswer},
}

// endpoint adds what a base URL lacks of the API's path, since people give it with and without /v1.
func (a api) endpoint(base *url.URL) *url.URL {
	given, parts := strings.TrimRight(base.Path, "/"), strings.Split(a.path, "/")
	for n := len(parts); n > 0; n-- {
		if strings.HasSuffix(given, "/"+path.Join(parts[:n]...)) {
			return base.JoinPath(parts[n:]...)
		}
	}
	return base.JoinPath(parts...)
}

// joined returns the text of those of a list of parts that have a type.
func joined(parts gjson.Result, kind string) string {
	var all strings.Builder
	for _, part := range parts.Array() {
		if part.Get("type").Str == kind {
			all.WriteString(part.Get("text").Str)
		}
	}
	return all.String()
}

func chatHeader(header http.Header, key string) {
	if key != "" {
		header.Set("Authorization", "Bearer "+key)
	}
}

// chatRequest leaves the length to the timeout: servers disagree on the name of the limit on tokens.
func chatRequest(config Config, document string) object {
	request := object{
		"model":    config.Model,
		"messages": []object{{"role": "system", "content": instructions}, {"role": "user", "content": document}},
		"response_format": object{
			"type":        "json_schema",
			"json_schema": object{"name": "review", "strict": true, "schema": json.RawMessage(schema)},
		},
	}
	if config.Effort != "" {
		request["reasoning_effort"] = config.Effort
	}
	return request
}

func chatAnswer(response gjson.Result) (string, error) {
	choice := response.Get("choices.0")
	switch finish := choice.Get("finish_reason").Str; {
	case finish == "content_filter", choice.Get("message.refusal").Str != "":
		return "", errRefused
	case finish == "length":
		return "", errCutShort
	case finish != "stop":
		return "", fmt.Errorf("%w: it is not a finished chat completion", errMalformed)
	}
	content := choice.Get("message.content")
	if content.IsArray() {
		return joined(content, "text"), nil
	}
	return content.Str, nil
}

func responsesRequest(config Config, document string) object {
	request := object{
		"model": config.Model, "instructions": instructions, "input": document, "store": false,
		"text": object{"format": object{"type": "json_schema", "name": "review", "strict": true, "schema": json.RawMessage(schema)}},
	}
	if config.Effort != "" {
		request["reasoning"] = object{"effort": config.Effort}
	}
	return request
}

func responsesAnswer(response gjson.Result) (string, error) {
	parts := response.Get(`output.#(type=="message")#.content|@flatten`)
	switch status := response.Get("status").Str; {
	case parts.Get(`#(type=="refusal")`).Exists(), response.Get("incomplete_details.reason").Str == "content_filter":
		return "", errRefused
	case status == "incomplete":
		return "", errCutShort
	case status != "completed":
		return "", fmt.Errorf("%w: it is not a finished response", errMalformed)
	}
	return joined(parts, "output_text"), nil
}

func messagesHeader(header http.Header, key string) {
	header.Set("Anthropic-Version", "2023-06-01")
	if key != "" {
		header.Set("X-Api-Key", key)
	}
}

func messagesRequest(config Config, document string) object {
	output := object{"format": object{"type": "json_schema", "schema": json.RawMessage(schema)}}
	maxTokens := 4096
	if config.Effort != "" {
		output["effort"], maxTokens = config.Effort, 16_000 // Thinking spends these too.
	}
	return object{
		"model":         config.Model,
		"max_tokens":    maxTokens,
		"system":        instructions,
		"messages":      []object{{"role": "user", "content": document}},
		"output_config": output,
	}
}

func messagesAnswer(response gjson.Result) (string, error) {
	switch response.Get("stop_reason").Str {
	case "end_turn":
	case "refusal":
		return "", errRefused
	case "max_tokens", "model_context_window_exceeded":
		return "", errCutShort
	default:
		return "", fmt.Errorf("%w: it is not a finished message", errMalformed)
	}
	return joined(response.Get("content"), "text"), nil
}
