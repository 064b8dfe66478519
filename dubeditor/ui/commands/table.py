"""Everything the window can be told to do: the one table behind menus, buttons and keys."""

import sys
from dataclasses import dataclass
from enum import Enum


@dataclass(frozen=True)
class Entry:
    text: str
    icon: str = ""
    keys: str = ""  # separated by spaces; the text editor keeps those it types or moves with
    short: str = ""  # on a button
    checkable: bool = False
    mac: str = ""  # in place of keys that macOS keeps for itself; Ctrl is ⌘ there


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
    IMPORT_MEMORY = Entry("&Import TMX…")
    EXPORT_MEMORY = Entry("&Export TMX…")
    NAME_SHOW = Entry("&Name the Show…")
    MODELS = Entry("&Models…", "cube-outline", "Ctrl+Shift+D")
    TRAIN = Entry("Train a House En&gine…", "school-outline")
    CLOSE = Entry("&Close Project", keys="Ctrl+W")
    QUIT = Entry("&Quit", keys="Ctrl+Q")

    UNDO = Entry("&Undo", "undo", "Ctrl+Z")
    REDO = Entry("&Redo", "redo", "Ctrl+Shift+Z Ctrl+Y")
    EDIT_TEXT = Entry("&Edit the Dub", "pencil-outline", "F2")
    EDIT_SOURCE = Entry("Edit the S&ource…", "text-box-edit-outline", "Shift+F2")
    LEAVE_TEXT = Entry("Dismiss, or Go to the &Table", keys="Esc", short="Back")
    INSERT_SOURCE = Entry("&Insert the Source", keys="Ctrl+I")
    EDIT_CHARACTER = Entry("Edit the &Character…", "account-outline", "Ctrl+F2")
    EDIT_NOTE = Entry("Edit the &Note…", "note-outline", "Ctrl+N")
    CORRECT_COUNT = Entry("Correct the S&yllable Count…", keys="Ctrl+Shift+C")
    FIND = Entry("&Find and Filter", "magnify", "Ctrl+F")
    REPLACE = Entry("Re&place", "find-replace", "Ctrl+H", mac="Ctrl+Alt+F")
    SPELLING = Entry("Spelling Su&ggestions", "spellcheck", "Ctrl+;")
    TRANSLATE = Entry("Translate &Waiting Lines", "play-circle-outline", "Ctrl+T", "Translate")
    EXPLAIN_MODEL = Entry("W&hy a Fallback Model?", "information-outline", short="Fallback model")
    STRONGER_MODEL = Entry("Use the Stronger &Model", "arrow-up-circle-outline")
    STOP_DOWNLOAD = Entry("Stop Its &Download", "stop-circle-outline", short="Stop download")
    CANCEL = Entry("&Stop Translating", "stop-circle-outline", "Ctrl+.", "Stop")

    APPROVE = Entry("&Approve and Go On", "check", "Return Enter Ctrl+Return Ctrl+Enter")
    WITHDRAW = Entry("&Withdraw Approval", keys="Ctrl+Shift+Return Ctrl+Shift+Enter")
    WAIVE = Entry("Accep&t Its Problems as Meant", keys="Ctrl+F8")
    CLOSEST_FIT = Entry("Pic&k the Closest Fit", "target", "Ctrl+0 0", "Closest fit")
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
    LINE_ALPHA_RESET = Entry("Line α Follow&s the Episode", "close", "Ctrl+Shift+R")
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

    ADD_TERM = Entry("Add to the &Glossary…", keys="Ctrl+Shift+G")
    TAKE_MATCH = Entry("Take the Memor&y’s Match", keys="Ctrl+M", mac="Ctrl+Shift+T")
    MARK_PAUSES = Entry("Mark the &Pauses as Proposed", keys="Ctrl+P", short="Mark")

    SET_IN = Entry("Set the &Start at the Playhead", "ray-start", "F11", mac="Ctrl+[")
    SET_OUT = Entry("Set the &End at the Playhead", "ray-end", "F12", mac="Ctrl+]")
    SPLIT = Entry("S&plit the Line", "call-split", "Ctrl+Shift+V")
    MERGE = Entry("&Merge with the Next Line", "call-merge", "Ctrl+Shift+M")
    INSERT = Entry("&Insert a Line at the Playhead…", "playlist-plus", "Ctrl+Shift+I")
    DELETE = Entry("&Delete the Line", "delete-outline", "Ctrl+Shift+Del")
    ZOOM_IN = Entry("Zoom I&n", "magnify-plus-outline", "Alt+= Alt++")
    ZOOM_OUT = Entry("Zoom &Out", "magnify-minus-outline", "Alt+-")
    MARK_ON = Entry("&ON", keys="Alt+1", checkable=True)
    MARK_OFF = Entry("O&FF", keys="Alt+2", checkable=True)
    MARK_CLOSE_UP = Entry("&Close-up", keys="Alt+3", checkable=True)
    ACCEPT_MARK = Entry("&Accept the Proposed Mark", keys="Alt+0")
    REVIEW_MARKS = Entry("&Review Proposed Marks…", "face-recognition")

    PREVIOUS_LINE = Entry("&Previous Line", "chevron-up", "Alt+Up PgUp")
    NEXT_LINE = Entry("&Next Line", "chevron-down", "Alt+Down PgDown")
    PREVIOUS_PROBLEM = Entry("P&revious Problem", keys="Shift+F8")
    NEXT_PROBLEM = Entry("Next Pro&blem", "flag-outline", "F8", "Next problem")
    PREVIOUS_REVISED = Entry("Previous Re&vised Line", keys="Shift+F9")
    NEXT_REVISED = Entry("Next Revi&sed Line", keys="F9")
    LINE_AT_PLAYHEAD = Entry("&Line at the Playhead", keys="Ctrl+G")

    PLAY = Entry("&Play or Pause", "play", "Ctrl+Space Space", mac="Ctrl+K Space")
    PLAY_LINE = Entry("Play the &Line", "play-box-outline", "F5")
    HEAR = Entry("&Hear the Dub", "account-voice", "Shift+F5")
    LOOP_LINE = Entry("L&oop the Line", "repeat", "F6", checkable=True)
    PREVIOUS_FRAME = Entry("Frame &Back", "step-backward", "Alt+Left Left")
    NEXT_FRAME = Entry("Frame &Forward", "step-forward", "Alt+Right Right")
    SLOWER = Entry("&Slower", keys="F3")
    FASTER = Entry("F&aster", keys="F4")
    SHOW_ORIGINAL = Entry(
        "Show the O&riginal on the Picture", "subtitles-outline", "F7", checkable=True
    )
    QT_PLAYER = Entry("&Built In", checkable=True)
    VLC_PLAYER = Entry("&VLC", checkable=True)

    TIMELINE = Entry("&Timeline", "chart-timeline", "Alt+5", "Timeline", checkable=True)
    CHECKS = Entry("&Checks", "clipboard-check-outline", "Alt+6", "Checks", checkable=True)
    GLOSSARY = Entry("&Glossary", "book-open-variant", "Alt+7", checkable=True)
    OVERVIEW = Entry("&Overview", "chart-bar", "Alt+8", checkable=True)
    BAND = Entry("&Rythmo Band", "text-long", "Alt+4", checkable=True)
    SHORTCUTS = Entry("&Keyboard Shortcuts", "keyboard-outline", "F1")
    ABOUT = Entry("&About dubeditor", "information-outline")
    SYSTEM_THEME = Entry("Follow the &System", checkable=True)
    LIGHT_THEME = Entry("&Light", checkable=True)
    DARK_THEME = Entry("&Dark", checkable=True)

    @property
    def title(self) -> str:
        return self.value.text.replace("&", "").rstrip("…")

    @property
    def default_keys(self) -> list[str]:
        entry = self.value
        return (entry.mac if entry.mac and sys.platform == "darwin" else entry.keys).split()


PICKS = [command for command in Command if command.name.startswith("PICK_")]

# A menu holds commands, submenus, and None for a dividing line.
Menu = tuple[str, list["Command | Menu | None"]]

_ = Command
WISHES = [_.COMPLETE, _.SHORTER, _.LONGER, _.REWORD]
# fmt: off
MENUS: list[Menu] = [
    ("&File", [_.OPEN, _.DEMO, None, _.REVISE, _.IMPORT_TRANSLATION, _.CHOOSE_MEDIA,
               ("Translation Memor&y", [_.NAME_SHOW, _.IMPORT_MEMORY, _.EXPORT_MEMORY]), None,
               _.SETTINGS, _.MODELS, _.TRAIN, None, _.SAVE, _.EXPORT, _.EXPORT_CHARACTER, None,
               _.CLOSE, _.QUIT]),
    ("&Edit", [_.UNDO, _.REDO, None, _.FIND, _.REPLACE, _.SPELLING, None, _.EDIT_TEXT,
               _.EDIT_SOURCE, _.EDIT_CHARACTER, _.EDIT_NOTE, _.CORRECT_COUNT, None, _.LEAVE_TEXT,
               _.INSERT_SOURCE, None, _.TRANSLATE, _.CANCEL, None, _.EXPLAIN_MODEL,
               _.STRONGER_MODEL, _.STOP_DOWNLOAD]),
    ("&Line", [_.APPROVE, _.WITHDRAW, _.WAIVE, None,
               ("&Pick", [*PICKS]), _.CLOSEST_FIT, _.TAKE_MATCH,
               _.FOLLOW_RANKING, None, _.LINE_ALPHA_UP, _.LINE_ALPHA_DOWN, _.LINE_ALPHA_RESET, None,
               _.EPISODE_ALPHA_UP, _.EPISODE_ALPHA_DOWN, None,
               ("B&udget", [_.BUDGET_UP, _.BUDGET_DOWN, _.BUDGET_RESET, None, _.ACCEPT_PACE]),
               ("On S&creen", [_.MARK_ON, _.MARK_OFF, _.MARK_CLOSE_UP, None, _.ACCEPT_MARK,
                               _.REVIEW_MARKS])]),
    ("&Wording", [*WISHES, None, _.AVOID, _.KEEP, _.RELEASE_WORDS, _.ADD_TERM, None,
                  _.MARK_PAUSES]),
    ("&Timing", [_.SET_IN, _.SET_OUT, None, _.SPLIT, _.MERGE, _.INSERT, _.DELETE, None,
                 _.ZOOM_IN, _.ZOOM_OUT]),
    ("&Go", [_.PREVIOUS_LINE, _.NEXT_LINE, None, _.PREVIOUS_PROBLEM, _.NEXT_PROBLEM, None,
             _.PREVIOUS_REVISED, _.NEXT_REVISED, None, _.LINE_AT_PLAYHEAD]),
    ("&Playback", [_.PLAY, _.PLAY_LINE, _.HEAR, _.LOOP_LINE, None, _.PREVIOUS_FRAME, _.NEXT_FRAME,
                   None, _.SLOWER, _.FASTER, None, _.SHOW_ORIGINAL,
                   ("Pla&yer", [_.QT_PLAYER, _.VLC_PLAYER])]),
    ("&View", [_.BAND, _.TIMELINE, _.CHECKS, _.GLOSSARY, _.OVERVIEW, None,
               _.SYSTEM_THEME, _.LIGHT_THEME, _.DARK_THEME]),
    ("&Help", [_.SHORTCUTS, None, _.ABOUT]),
]
TOOLBAR = [_.OPEN, _.EXPORT, None, _.UNDO, _.REDO, None, _.PREVIOUS_LINE, _.NEXT_LINE,
           _.NEXT_PROBLEM, None, _.TIMELINE, _.CHECKS]
ROW_MENU: Menu = ("", [_.PLAY_LINE, _.HEAR, None, _.EDIT_TEXT, _.EDIT_SOURCE, _.EDIT_CHARACTER,
                       _.EDIT_NOTE, None, _.APPROVE, _.WITHDRAW, None, _.CLOSEST_FIT,
                       _.FOLLOW_RANKING, _.LINE_ALPHA_RESET, None,
                       _.SPLIT, _.MERGE, _.INSERT, _.DELETE])
# fmt: on
