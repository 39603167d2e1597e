package cli

import (
	"fmt"
	"net"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/handofflint/handofflint/internal/apperr"
	"github.com/handofflint/handofflint/internal/server"
)

func (a *App) serveCommand() *cobra.Command {
	var address string
	command := &cobra.Command{
		Use:   "serve",
		Short: "Serve the API and the wizard",
		Long: "Serve the API and the wizard.\n\nOn any address but loopback, a server that has a Figma or Gemini key needs HANDOFFLINT_API_TOKEN.\n" +
			"The log goes to standard error, one line of JSON for each request.",
		Args: cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			const hint = "Give a free HOST:PORT with --addr, such as 127.0.0.1:8081."
			local, err := net.ResolveTCPAddr("tcp", address)
			if err != nil || address == "" {
				return apperr.New(apperr.Invalid, "Cannot listen on "+apperr.Quote(address), hint)
			}
			config, err := server.ReadConfig(a.Getenv)
			if err != nil {
				return err
			}
			config.Service, config.Version, config.Log, config.Public = a.serviceConfig(), a.Version, a.Stderr, !local.IP.IsLoopback()
			if config.Model, err = a.model(); err != nil {
				return err
			}
			api, err := server.New(config)
			if err != nil {
				return err
			}
			listener, err := net.ListenTCP("tcp", local)
			if err != nil {
				return apperr.New(apperr.Invalid, "Cannot "+err.Error(), hint)
			}
			a.welcome(listener.Addr().(*net.TCPAddr), config.APIToken != "")
			return api.Serve(command.Context(), listener)
		},
	}
	command.Flags().StringVar(&address, "addr", "127.0.0.1:8080", "the host and port to listen on")
	return command
}

func (a *App) welcome(local *net.TCPAddr, needsToken bool) {
	origin, token := "http://"+local.String(), ""
	if local.IP.IsUnspecified() {
		origin = "http://localhost:" + strconv.Itoa(local.Port)
	}
	if needsToken {
		token = ` -H "Authorization: Bearer $HANDOFFLINT_API_TOKEN"`
	}
	fmt.Fprintf(a.Stdout, "HandOffLint is at %s\nOpen that in a browser, or audit the sample:\n\n", origin)
	fmt.Fprintf(a.Stdout, "  curl -s %s/api/agent/audit%s -H 'Content-Type: application/json' -d '{\"fileKey\":\"sample\"}'\n\n", origin, token)
}
