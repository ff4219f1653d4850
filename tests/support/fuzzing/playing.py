"""What the random user does when it means to play: it looks at what is offered, and takes some.

Each way of giving an order asks the seat's client for what the window would light or list, and
then uses the mouse or the keys. It returns False if there was nothing to do.
"""

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication

from hexwright.ui.tools.play.move import MoveTool
from hexwright_engine.model.preview import Draft
from hexwright_engine.model.state import GM
from support.games.random_play import allowed_orders, side_orders, unit_orders

_GIVING_UP = "eject", "withdraw", "cancel"
_GRIP = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier


def play(user):
    """Do whatever stands between the user and the next order, or else give one."""
    ui, view_state, random = user.window.map_ui, user.document.view_state, user.random
    if view_state.is_curtain_down:
        sit_down(user)
    elif not view_state.playing:
        user.press("F5")
    elif ui.seat_controller.can_advance():
        user.press("F6")
    elif view_state.client.decisions() and not view_state.client.own_decisions():
        user.press("F5")  # The GM is looking at a side. Edit mode returns to the GM's own view.
    else:
        decisions = view_state.client.own_decisions()
        weights = {attack: 9, move: 6, type_offered_order: 2, answer_on_map: 9, decide: 1.2}
        if not any(each.unordered_units for each in decisions):
            weights[decide] = 5
        if any(each.question for each in decisions):
            weights = {answer_on_map: 2, decide: 1}
        for action in sorted(weights, key=lambda each: random.expovariate(weights[each])):
            user.say(action.__name__)
            if action(user):
                break


def sit_down(user):
    button = user.window.map_ui.curtain.sit_button
    user.click(button, button.rect().center())


def _units(user):
    """Return some units that the seat could order, those with no order yet first."""
    view_state = user.document.view_state
    decisions, view = view_state.client.own_decisions(), view_state.view
    sides = {each.who for each in decisions} - {GM} or {view.viewer}
    waiting = {name for each in decisions for name in each.unordered_units}
    own = [unit for unit in view.sorted_units() if unit.side in sides or GM in sides]
    user.random.shuffle(own)
    if user.random.random() < 0.7:
        own.sort(key=lambda unit: unit.id not in waiting)
    return own[:4]


def _spot(user, cell):
    canvas = user.window.map_ui.canvas
    return canvas.frame.point(user.view.board.grid.centre(cell)).toPoint()


def _take_move_tool(user):
    """Also drop the selection, and show the whole map."""
    ui = user.window.map_ui
    ui.canvas.setFocus()
    if ui.tools.current.id != MoveTool.id:
        user.press(MoveTool.shortcut)
    for _press in range(3):
        if user.document.view_state.selection:
            user.press("Esc")
    user.press("Ctrl+0")


def _click_cell(user, cell):
    """Return whether the gesture can go on: no order, menu or dialog has come of it yet."""
    state, done = user.document.editor.state, user.done.total()
    user.click(user.window.map_ui.canvas.viewport(), _spot(user, cell))
    is_same = user.document.editor.state is state and user.done.total() == done
    return is_same and not QApplication.activePopupWidget()


def move(user):
    client, random = user.document.view_state.client, user.random
    for unit in _units(user):
        if unit.tray:
            continue
        if not client.moves_by_rule(unit.id):
            if client.features().has_stacks or client.view.viewer == GM:
                return _drag_counter(user, unit)
            continue
        options = client.move_options(Draft.of(unit.id))
        if options.can_move and not options.wait and options.destinations:
            _take_move_tool(user)
            if client.features().move_then_attack and client.unit_card(unit.id).orders:
                _click_cell(user, unit.at)  # Only the second click starts its move anew.
            if _click_cell(user, unit.at) and _click_cell(user, _destination(user, unit, options)):
                for _turn in range(random.randrange(3)):
                    user.press("E")
                user.press("Return")
            return True
    return False


def _destination(user, unit, options):
    """Return a lit cell, mostly towards the enemy, so that it comes to a fight."""
    cells = [cell for cell, _destination in options.destinations]
    others = [each.at for each in user.view.sorted_units() if each.side not in ("", unit.side)]
    distance = user.view.board.grid.distance
    return min(
        user.random.choices(cells, k=6),
        key=lambda cell: min((distance(cell, other) for other in others), default=0),
    )


def _drag_counter(user, unit):
    _take_move_tool(user)
    window, cell = user.window, user.random.choice(user.view.board.grid.neighbours(unit.at))
    viewport, handle = window.map_ui.canvas.viewport(), window.windowHandle()
    start, end = (viewport.mapTo(window, _spot(user, each)) for each in (unit.at, cell))
    QTest.mousePress(handle, *_GRIP, start)
    QTest.mouseMove(handle, end)
    QTest.mouseRelease(handle, *_GRIP, end)
    return True


def attack(user):
    client = user.document.view_state.client
    if client.features().has_odds:
        cells = [odds.cell for odds in client.best_attacks() if odds.order]
        if cells:
            _take_move_tool(user)
            if _click_cell(user, user.random.choice(cells)):
                user.press("Return")
        return bool(cells)
    for unit in _units(user):
        card = client.unit_card(unit.id)
        if card.blocked or (card.attacks_after_move and len(card.orders) != 1):
            continue
        targets = [each.target for each in client.attacks([unit.id]) if each.order]
        if targets := [user.view.units[name] for name in targets if name in user.view.units]:
            _take_move_tool(user)
            if _click_cell(user, unit.at):
                _click_cell(user, user.random.choice(targets).at)
            return True
    return False


def answer_on_map(user):
    decisions = [each for each in user.document.view_state.client.own_decisions() if each.on_map]
    cells = sorted({cell for each in decisions for choice in each.choices for cell in choice.cells})
    if cells:
        _take_move_tool(user)
        _click_cell(user, user.random.choice(cells))
    return bool(cells)


def type_offered_order(user):
    """Type one of the orders that a unit's menu, its moves or an overview offers."""
    client, random, rules = user.document.view_state.client, user.random, user.session.rules
    lists = (
        [side_orders(rules, client.view, random)] if client.view.side(client.view.viewer) else []
    )
    for unit in _units(user)[:1]:
        lists += unit_orders(rules, client.view, unit, random)
    lists = [[order for order in each if not client.refusal(order)] for each in lists]
    if random.random() < 0.9:  # Or few games would last.
        lists = [[order for order in each if order.verb not in _GIVING_UP] for each in lists]
    if lists := [each for each in lists if each]:
        user.type_line(client.format_order(random.choice(random.choice(lists))))
    return bool(lists)


def decide(user):
    """Hand in or answer, with the strip's button if the choice has one."""
    client, random = user.document.view_state.client, user.random
    if not (decisions := client.own_decisions()):
        return False
    decision = random.choice(decisions)
    choice = random.choice(decision.choices) if decision.question else decision.choices[-1]
    choice = client.choice_for_everyone() or choice
    for button in user.window.map_ui.turn_strip.findChildren(QAbstractButton):
        if button.isVisible() and button.text().replace("&&", "&") == choice.label:
            user.click(button, button.rect().center())
            return True
    for order in allowed_orders([choice], random):
        user.type_line(client.format_order(order))
    return True
