from PySide6.QtGui import QFileOpenEvent
from PySide6.QtWidgets import QApplication, QDialog

from dubeditor.ui.app import FileOpenings


def test_a_project_from_the_finder_opens_once_no_dialog_is_in_the_way(user, make_project, qtbot):
    path = make_project()
    openings = FileOpenings(user.window)
    dialog = QDialog(user.window, modal=True)
    dialog.show()

    QApplication.sendEvent(QApplication.instance(), QFileOpenEvent(str(path)))
    QApplication.processEvents()
    assert user.editor is None

    dialog.reject()
    qtbot.waitUntil(lambda: user.editor is not None)
    assert user.editor.session.path == path
    QApplication.instance().removeEventFilter(openings)
