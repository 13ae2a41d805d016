"""The topic study's figures."""

from collections.abc import Mapping

from matplotlib.ticker import MaxNLocator

from klausel_training.studies.page import OURS, OWN, THEIRS, Page
from klausel_training.studies.topics import published
from klausel_training.studies.topics.tables import Results


def plot_scores(page: Page, results: Results) -> None:
    with page.figure("scores", "Micro-F1 of each classifier at level 2, rerun and as published", 3) as figure:
        axes = figure.subplots()
        for name, result in sorted(results.items(), key=lambda item: item[1].f1):
            colour = OURS if name in published.LEVEL_2 else OWN
            axes.plot(result.interval, [name] * 2, color=colour, lw=1)
            axes.plot(result.f1, name, "o", color=colour, ms=4)
        axes.plot([], [], "o-", color=OURS, lw=1, ms=4, label="rerun, with 95% interval")
        theirs = [figures[0] for figures in published.LEVEL_2.values()]
        axes.plot(theirs, list(published.LEVEL_2), "x", color=THEIRS, label="as published, on the thesis's corpus")
        axes.set(xlabel="Micro-F1 at level 2 on the test documents")
        axes.grid(alpha=0.2)
        figure.legend(loc="outside upper right", ncols=2)


def plot_losses(page: Page, by_level: Mapping[int, Results]) -> None:
    curves = {
        f"{name}, level {level}": result.run.losses
        for level, results in by_level.items()
        for name, result in results.items()
        if result.run.losses
    }
    with page.figure("losses", "Training and validation loss of each network by epoch", 5) as figure:
        grid = figure.subplots(3, 4, sharey=True).ravel()
        for axes, (title, losses) in zip(grid, curves.items(), strict=False):
            train, validation = zip(*losses, strict=True)
            epochs = range(1, len(losses) + 1)
            axes.plot(epochs, train, color=OURS, label="training")
            axes.plot(epochs, validation, color=OWN, linestyle="--", label="validation")
            axes.set_title(title, fontsize=7.5)
            axes.set_ylim(0, 0.14)
            axes.xaxis.set_major_locator(MaxNLocator(5, integer=True))
        for spare in grid[len(curves) :]:
            spare.set_axis_off()
        grid[-1].legend(*grid[0].get_legend_handles_labels(), loc="center")
        figure.supxlabel("Epoch", fontsize=8)
        figure.supylabel("Binary cross-entropy", fontsize=8)
