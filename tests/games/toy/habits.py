QUARTILES = {"toy": (0.1, 0.2, 0.3)}


def options(variant, position):
    piles = [*position.columns, *(pile for row in position.extras for pile in row.piles)]
    wanted = {position.foundation_card(suit, level) for suit, level in enumerate(position.heights)}
    return [(0, f"{pile[-1]}-F") for pile in piles if pile and pile[-1] in wanted]


def progress(position):
    return position.cards_home / 52
