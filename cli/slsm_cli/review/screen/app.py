"""The Textual application around the review screen."""

from textual.app import App

from slsm_cli.review.screen.actions import ReviewScreen


class ReviewApp(App[None]):
    TITLE = "slsm review"
    CSS_PATH = "review.tcss"
    ENABLE_COMMAND_PALETTE = False

    def __init__(self) -> None:
        super().__init__()
        self.review = ReviewScreen()

    def get_default_screen(self) -> ReviewScreen:
        return self.review

    def action_help_quit(self) -> None:
        """Ctrl+C quits, as it does everywhere else in a terminal."""
        self.exit()
