"""Everything the window can be told to do: the one table behind menus, buttons and keys."""

from dataclasses import dataclass
from enum import Enum


@dataclass(frozen=True)
class Entry:
    text: str
    icon: str = ""
    keys: str = ""  # separated by spaces; the text editor keeps those it types or moves with
    short: str = ""  # on a button
    checkable: bool = False


class Command(Enum):
    OPEN = Entry("&Open…", "folder-open-outline", "Ctrl+O", "Open")
    DEMO = Entry("Open the &Demo", "movie-open-play-outline")
    CHOOSE_MEDIA = Entry("Choose &Video or Audio…", "filmstrip", short="Choose video or audio…")
    REVISE = Entry("Import a &Revised Source…", "file-compare")
    IMPORT_TRANSLATION = Entry("Import a &Translation…", "import")
    SETTINGS = Entry("Project &Settings…", "translate", "Ctrl+,")
    SAVE = Entry("Save &Now", keys="Ctrl+S")
    EXPORT = Entry("&Export…", "export-variant", "Ctrl+E", "Export")
    EXPORT_CHARACTER = Entry("Export One C&haracter…", keys="Ctrl+Shift+E")
    CLOSE = Entry("&Close Project", keys="Ctrl+W")
    QUIT = Entry("&Quit", keys="Ctrl+Q")

    UNDO = Entry("&Undo", "undo", "Ctrl+Z")
    REDO = Entry("&Redo", "redo", "Ctrl+Shift+Z Ctrl+Y")
    EDIT_TEXT = Entry("&Edit the Dub", "pencil-outline", "F2")
    EDIT_SOURCE = Entry("Edit the S&ource…", "text-box-edit-outline", "Shift+F2")
    LEAVE_TEXT = Entry("Dismiss, or Go to the &Table", keys="Esc", short="Back (Esc)")
    INSERT_SOURCE = Entry("&Insert the Source", keys="Ctrl+I")
    TRANSLATE = Entry("Translate &Waiting Lines", "play-circle-outline", "Ctrl+T", "Translate")
    EXPLAIN_MODEL = Entry("Why a &Fallback Model?", "information-outline", short="Fallback model")
    CANCEL = Entry("&Stop Translating", "stop-circle-outline", "Ctrl+.", "Stop")

    APPROVE = Entry("&Approve and Go On", "check", "Return Enter Ctrl+Return Ctrl+Enter")
    WITHDRAW = Entry("&Withdraw Approval", keys="Ctrl+Shift+Return Ctrl+Shift+Enter")
    CLOSEST_FIT = Entry("Pick the &Closest Fit", "target", "Ctrl+0 0", "Closest fit")
    FOLLOW_RANKING = Entry("&Back to the Best Candidate", "backup-restore", "Ctrl+R")
    PICK_1 = Entry("Candidate &1", keys="Ctrl+1 1")
    PICK_2 = Entry("Candidate &2", keys="Ctrl+2 2")
    PICK_3 = Entry("Candidate &3", keys="Ctrl+3 3")
    PICK_4 = Entry("Candidate &4", keys="Ctrl+4 4")
    PICK_5 = Entry("Candidate &5", keys="Ctrl+5 5")
    PICK_6 = Entry("Candidate &6", keys="Ctrl+6 6")
    PICK_7 = Entry("Candidate &7", keys="Ctrl+7 7")
    PICK_8 = Entry("Candidate &8", keys="Ctrl+8 8")
    PICK_9 = Entry("Candidate &9", keys="Ctrl+9 9")
    LINE_ALPHA_UP = Entry("Line α towards &Fit", keys="Ctrl+Up +")
    LINE_ALPHA_DOWN = Entry("Line α towards &Meaning", keys="Ctrl+Down -")
    LINE_ALPHA_RESET = Entry("Line α Follows the &Episode", "close", "Ctrl+Shift+R")
    EPISODE_ALPHA_UP = Entry("Episode α towards F&it", keys="Ctrl+Shift+Up")
    EPISODE_ALPHA_DOWN = Entry("Episode α towards Mea&ning", keys="Ctrl+Shift+Down")
    BUDGET_UP = Entry("One Syllable M&ore", "plus", "Ctrl++ Ctrl+=")
    BUDGET_DOWN = Entry("One Syllable &Fewer", "minus", "Ctrl+-")
    BUDGET_RESET = Entry("Budget Follows the &Pace", "close", "Ctrl+Shift+B")
    ACCEPT_PACE = Entry("Use the &Suggested Pace", "speedometer", "Ctrl+Shift+P")

    COMPLETE = Entry("&Complete My Line", keys="Ctrl+L", short="Complete")
    SHORTER = Entry("&Shorter Wordings", keys="Ctrl+Shift+S", short="Shorter")
    LONGER = Entry("&Longer Wordings", keys="Ctrl+Shift+L", short="Longer")
    REWORD = Entry("&Other Wordings", keys="Ctrl+Shift+O", short="Reword")
    AVOID = Entry("&Avoid This Word", keys="Ctrl+Shift+A")
    KEEP = Entry("&Keep This Word", keys="Ctrl+Shift+K")
    RELEASE_WORDS = Entry("&Release Avoided and Kept Words", keys="Ctrl+Shift+X")

    PREVIOUS_LINE = Entry("&Previous Line", "chevron-up", "Alt+Up PgUp")
    NEXT_LINE = Entry("&Next Line", "chevron-down", "Alt+Down PgDown")
    PREVIOUS_MISFIT = Entry("P&revious Misfit", keys="Shift+F8")
    NEXT_MISFIT = Entry("Next &Misfit", "flag-outline", "F8", "Next misfit")
    PREVIOUS_REVISED = Entry("Previous Re&vised Line", keys="Shift+F9")
    NEXT_REVISED = Entry("Next Revi&sed Line", keys="F9")
    LINE_AT_PLAYHEAD = Entry("&Line at the Playhead", keys="Ctrl+G")

    PLAY = Entry("&Play or Pause", "play", "Ctrl+Space Space")
    PLAY_LINE = Entry("Play the &Line", "play-box-outline", "F5")
    LOOP_LINE = Entry("L&oop the Line", "repeat", "F6", checkable=True)
    PREVIOUS_FRAME = Entry("Frame &Back", "step-backward", "Alt+Left Left")
    NEXT_FRAME = Entry("Frame &Forward", "step-forward", "Alt+Right Right")
    SLOWER = Entry("&Slower", keys="F3")
    FASTER = Entry("F&aster", keys="F4")
    SHOW_ORIGINAL = Entry(
        "Show the O&riginal on the Picture", "subtitles-outline", "F7", checkable=True
    )

    SYSTEM_THEME = Entry("Follow the &System", checkable=True)
    LIGHT_THEME = Entry("&Light", checkable=True)
    DARK_THEME = Entry("&Dark", checkable=True)


PICKS = [command for command in Command if command.name.startswith("PICK_")]

# A menu holds commands, submenus, and None for a dividing line.
Menu = tuple[str, list["Command | Menu | None"]]

_ = Command
WISHES = [_.COMPLETE, _.SHORTER, _.LONGER, _.REWORD]
# fmt: off
MENUS: list[Menu] = [
    ("&File", [_.OPEN, _.DEMO, None, _.REVISE, _.IMPORT_TRANSLATION, _.CHOOSE_MEDIA, _.SETTINGS,
               None, _.SAVE, _.EXPORT, _.EXPORT_CHARACTER, None, _.CLOSE, _.QUIT]),
    ("&Edit", [_.UNDO, _.REDO, None, _.EDIT_TEXT, _.EDIT_SOURCE, _.LEAVE_TEXT, _.INSERT_SOURCE,
               None, _.TRANSLATE, _.CANCEL, _.EXPLAIN_MODEL]),
    ("&Line", [_.APPROVE, _.WITHDRAW, None, ("&Pick", [*PICKS]), _.CLOSEST_FIT, _.FOLLOW_RANKING,
               None, _.LINE_ALPHA_UP, _.LINE_ALPHA_DOWN, _.LINE_ALPHA_RESET, None,
               _.EPISODE_ALPHA_UP, _.EPISODE_ALPHA_DOWN, None,
               ("B&udget", [_.BUDGET_UP, _.BUDGET_DOWN, _.BUDGET_RESET, None, _.ACCEPT_PACE])]),
    ("&Wording", [*WISHES, None, _.AVOID, _.KEEP, _.RELEASE_WORDS]),
    ("&Go", [_.PREVIOUS_LINE, _.NEXT_LINE, None, _.PREVIOUS_MISFIT, _.NEXT_MISFIT, None,
             _.PREVIOUS_REVISED, _.NEXT_REVISED, None, _.LINE_AT_PLAYHEAD]),
    ("&Playback", [_.PLAY, _.PLAY_LINE, _.LOOP_LINE, None, _.PREVIOUS_FRAME, _.NEXT_FRAME, None,
                   _.SLOWER, _.FASTER, None, _.SHOW_ORIGINAL]),
    ("&View", [_.SYSTEM_THEME, _.LIGHT_THEME, _.DARK_THEME]),
]
TOOLBAR = [_.OPEN, _.EXPORT, None, _.UNDO, _.REDO, None, _.PREVIOUS_LINE, _.NEXT_LINE,
           _.NEXT_MISFIT]
ROW_MENU: Menu = ("", [_.PLAY_LINE, _.EDIT_TEXT, _.EDIT_SOURCE, None, _.APPROVE, _.WITHDRAW, None,
                       _.CLOSEST_FIT, _.FOLLOW_RANKING, _.LINE_ALPHA_RESET])
# fmt: on
